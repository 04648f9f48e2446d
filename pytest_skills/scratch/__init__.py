"""Run the project's own code in a copy of its tree, so that the original stays as it is."""
