"""What names a skill that is not there: a call, a subagent, a path or a lock file."""
