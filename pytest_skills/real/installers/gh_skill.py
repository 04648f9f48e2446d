"""Run `gh skill install` on a fresh clone, since from GitHub it needs the API."""

import re

import yaml

from pytest_skills.installers.gh_skill.search import is_skill_path
from pytest_skills.real import written
from pytest_skills.real.installer import Job, RealInstaller, Step
from pytest_skills.real.installers import skills_add

_PARTS = re.compile(rb"---\n(.*?\n)---\n(.*)", re.DOTALL)


def _steps(job: Job) -> list[Step]:
    folder = f"{job.source}/{job.request.path}".rstrip("/")
    flags = [flag for flag in job.flags if flag != "--all"]
    command: tuple[str, ...] = ("skill", "install")
    for own in job.request.written:
        # A clone is given in another way than an address, and so only the options are kept.
        options = tuple(part for part in own.parts if part[0].startswith("-"))
        without = ("--agent", "--all", "--upstream")
        command, flags = written.arguments(own._replace(parts=options), without=without), []
    # Agents share folders, so a later one may meet what an earlier one was given.
    agents = [(f"--agent={a}", *["--force"][:n]) for n, a in enumerate(job.agents)] or [()]
    return [
        Step((*command, *_source(folder, skill), "--from-local", *flags, *agent))
        for agent in agents
        for skill in job.request.skills or ["--all"]
    ]


def _source(folder: str, skill: str) -> tuple[str, str]:
    """It takes a skill's path only from GitHub, so here that folder is the source."""
    if is_skill_path(skill):
        return f"{folder}/{skill.removesuffix('/SKILL.md')}", "--all"
    return folder, skill


def _meaning(content: bytes) -> object:
    """The frontmatter's values, as text and without the path of the clone, and the body."""
    parts = _PARTS.fullmatch(content)
    try:
        fields = yaml.load(parts[1], yaml.BaseLoader) if parts else None
    except yaml.YAMLError:
        return content
    if not parts or not isinstance(fields, dict):
        return content
    if isinstance(fields.get("metadata"), dict):
        fields["metadata"].pop("local-path", None)
    return dict(sorted(fields.items())), parts[2]


INSTALLER = RealInstaller(
    "gh",
    _steps,
    installs=skills_add.INSTALLER.installs,
    env={"GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "false", "GH_PROMPT_DISABLED": "1"},
    litter=("~/.local/state/gh",),
    normalise=_meaning,
    clones=False,
)
