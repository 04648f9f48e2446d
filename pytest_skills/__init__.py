"""Prove that Agent Skills reach the agents they are meant for."""
