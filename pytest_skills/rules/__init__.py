"""Checks of a skill's source that involve no client."""
