"""Plumbing that knows nothing about skills."""
