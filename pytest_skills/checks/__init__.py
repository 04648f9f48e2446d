"""Checking a repository: which skills it has, how each travels, and what is lost."""
