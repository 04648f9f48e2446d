"""Reads the install commands that a page gives its readers. Nothing here runs one."""
