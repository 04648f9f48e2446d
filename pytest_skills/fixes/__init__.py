"""Giving a problem the edits that mend it."""
