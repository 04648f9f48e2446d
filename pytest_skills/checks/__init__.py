"""Judging a repository: which skills it has, whom they are for, and what is lost."""
