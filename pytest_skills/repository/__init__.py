"""Finding a repository's skills, packages, plugins and install instructions."""
