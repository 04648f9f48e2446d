"""A scenario, with the place in its file of all that can fail."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pytest_skills.base.yaml_tree import Node
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import Entry
from pytest_skills.world.world import DEFAULT_PROJECT

SUFFIXES = (".skills.yaml", ".skills.yml")
VIEWS = {
    "expect": "listed",
    "expect_loaded": "loaded",
    "expect_offered": "offered",
    "expect_described": "described",
}
# Those that are about the list for the model.
MODEL_KEYS = ("expect_offered", "expect_described")


class Expectation(NamedTuple):
    entries: list[Entry]
    # The client's name, and its list.
    key: Node
    value: Node


class ExpectedCode(NamedTuple):
    skill: str
    code: str
    line: int


class Copy(NamedTuple):
    """The real folder that the project starts as."""

    folder: Path
    line: int


class InstallStep(NamedTuple):
    route: str
    folder: str
    line: int


@dataclass
class Case:
    """All that one scenario expects of one client."""

    client: Client
    line: int
    lists: dict[str, Expectation] = field(default_factory=dict)
    codes: list[ExpectedCode] = field(default_factory=list)

    @property
    def model_keys(self) -> list[str]:
        return [key for key in MODEL_KEYS if key in self.lists]


@dataclass
class Scenario:
    file: str
    line: int
    name: str = ""
    project: str = DEFAULT_PROJECT
    model: str | None = None
    copy: Copy | None = None
    install: list[InstallStep] = field(default_factory=list)
    cwd: str = "."
    git: list[str] = field(default_factory=lambda: ["."])
    skills: list[tuple[str, dict[str, Any]]] = field(default_factory=list)
    files: dict[str, str | bytes] = field(default_factory=dict)
    symlinks: dict[str, str] = field(default_factory=dict)
    add_dirs: list[str] = field(default_factory=list)
    plugin_dirs: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    # By the client's name as it is spelled.
    cases: dict[str, Case] = field(default_factory=dict)
