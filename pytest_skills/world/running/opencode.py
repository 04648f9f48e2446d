"""An OpenCode server."""

from pytest_skills.world.running.session import Server

SESSION = Server
