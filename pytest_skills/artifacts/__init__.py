"""Find, build, read and install npm tarballs, wheels and sdists, and explain what they lack."""
