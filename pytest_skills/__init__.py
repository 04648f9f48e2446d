"""Prove that Agent Skills reach the agents they are meant for.

The names in `__all__` are the whole public interface; the modules below are private.

PYTEST_DONT_REWRITE
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pytest_skills.base.errors import SkillsError
    from pytest_skills.base.records import Report
    from pytest_skills.clients.declared import declare_client
    from pytest_skills.compare.api import check
    from pytest_skills.discovery.client import Client
    from pytest_skills.discovery.result import Discovery
    from pytest_skills.discovery.skill import Skill
    from pytest_skills.discovery.verdict import Verdict
    from pytest_skills.world.project_artifacts import SkillArtifacts
    from pytest_skills.world.skill_world import SkillWorld

__all__ = [
    "Client",
    "Discovery",
    "Report",
    "Skill",
    "SkillArtifacts",
    "SkillWorld",
    "SkillsError",
    "Verdict",
    "check",
    "declare_client",
]

_MODULES = {
    "Client": "discovery.client",
    "Discovery": "discovery.result",
    "Report": "base.records",
    "Skill": "discovery.skill",
    "SkillArtifacts": "world.project_artifacts",
    "SkillWorld": "world.skill_world",
    "SkillsError": "base.errors",
    "Verdict": "discovery.verdict",
    "check": "compare.api",
    "declare_client": "clients.declared",
}


def __getattr__(name: str) -> Any:
    # Every pytest run imports this package, and most never use it.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
