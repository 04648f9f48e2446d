"""Mending a repository: the edits of its findings are proved on a copy, and then made."""
