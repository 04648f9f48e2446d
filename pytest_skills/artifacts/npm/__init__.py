"""Pack, install and explain npm packages."""
