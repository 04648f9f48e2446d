"""The route `command`: the project's own install command is really run."""
