"""The ways in which a skill travels from a repository to a client, one to a module."""
