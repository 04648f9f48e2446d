"""Whether a skill that has arrived can do its job."""
