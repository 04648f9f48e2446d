"""Checks of a source that involve no client."""
