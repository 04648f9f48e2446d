"""Finding Gemini's extensions in a repository, and installing them."""

from pytest_skills.base.problem import Problem
from pytest_skills.clients.gemini.manifest import MANIFEST
from pytest_skills.discovery.plugins import (
    Plugin,
    PluginSources,
    as_argument,
    from_manifest,
    manifests,
)


def find(sources: PluginSources) -> list[Plugin]:
    return [from_manifest(sources, *found) for found in manifests(sources, MANIFEST)]


def explain_unlisted(
    plugin: Plugin, folder: str, problem: Problem, sources: PluginSources
) -> Problem:
    """The manifest cannot list skills, so only a move helps."""
    if problem.code != "outside-search-path":
        return problem
    skills = sources.show(f"{plugin.folder}/skills")
    cause = f'the extension "{plugin.name}" gives only the skills in {skills}'
    return problem._replace(cause=cause, fix=f"move its folder into {skills}", edits=())


def how_to_install(plugin: Plugin, sources: PluginSources) -> str:
    return f"run: gemini extensions install {as_argument(sources, plugin.folder)}"
