"""The error of an edit."""


class CannotEdit(Exception):
    """The text says why, as a clause."""
