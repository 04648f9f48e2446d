"""Scenario files: load, run and record."""
