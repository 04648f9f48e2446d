"""Build, install and explain wheels and sdists."""
