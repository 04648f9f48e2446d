"""Reading a scenario file, and refusing anything that could hide a mistake."""

import base64
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pytest_skills.base import limits
from pytest_skills.base.codes import VERDICT_CODES
from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.text import printable
from pytest_skills.base.yaml_tree import Mapping, Node, Scalar, Sequence, YamlError, compose
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.compare import Entry
from pytest_skills.discovery.frontmatter import Bare, typed
from pytest_skills.scenarios.model import (
    VIEWS,
    Case,
    Copy,
    Expectation,
    ExpectedCode,
    InstallStep,
    Scenario,
)
from pytest_skills.world.tree import confine
from pytest_skills.world.world import layout

EXPECT_KEYS = (*VIEWS, "expect_why")
FOLDER_LISTS = ("git", "add_dirs", "plugin_dirs")
KEYS = (
    *("name", "project", "copy", "cwd", "skills", "files", "symlinks", "install"),
    *("env", "model"),
    *FOLDER_LISTS,
    *EXPECT_KEYS,
)
_BINARY = "tag:yaml.org,2002:binary"
# Paths are checked against a world that is never made.
_ANY_ROOT = "/\x01"


class ScenarioError(SkillsError):
    def __init__(self, file: str, line: int, problem: str) -> None:
        super().__init__(printable(f"{file}:{line}: {problem}"))


def read_text(path: Path, shown: str) -> str:
    """The file's text, with any byte-order mark and its own line ends."""
    try:
        if path.stat().st_size > limits.SCENARIO_FILE_BYTES:
            limit = limits.megabytes(limits.SCENARIO_FILE_BYTES)
            raise ScenarioError(shown, 1, f"the file passes the limit of {limit}; split it")
        return path.read_bytes().decode("utf-8")
    except OSError as error:
        raise ScenarioError(shown, 1, f"the file cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ScenarioError(shown, line, "the file is not UTF-8; save it as UTF-8") from None


def load(text: str, shown: str, registry: Registry, folder: Path | None = None) -> list[Scenario]:
    """`folder` is the one that holds the file, if `shown` may not lead there."""
    folder = folder or Path(shown).parent
    try:
        tree = compose(text.removeprefix("\ufeff"))
    except YamlError as error:
        line = text.split("\n")[error.line - 1 :][:1]
        hint = "; indent with spaces, not tabs" if line and line[0].lstrip(" ")[:1] == "\t" else ""
        raise ScenarioError(
            shown, error.line, f"cannot read the YAML: {error.problem}{hint}"
        ) from None
    if not isinstance(tree, Sequence):
        problem = 'a scenario file is a list, each item starting with "- name:"'
        raise ScenarioError(shown, tree.line if tree else 1, problem)
    scenarios: dict[str, Scenario] = {}
    for node in tree.children:
        scenario = _Reader(shown, folder, registry, node).read()
        first = scenarios.setdefault(scenario.name, scenario)
        if first is not scenario:
            problem = f'the name "{first.name}" is repeated; line {first.line} has it too'
            raise ScenarioError(shown, scenario.line, problem)
    return list(scenarios.values())


class _Reader:
    def __init__(self, file: str, folder: Path, registry: Registry, node: Node) -> None:
        self.folder = folder
        self.registry = registry
        self.node = node
        self.scenario = Scenario(file, node.line)
        self.place = layout(_ANY_ROOT)

    def read(self) -> Scenario:
        scenario = self.scenario
        given = {key.text: value for key, value in self.pairs(self.node, "a scenario", KEYS)}
        if "name" not in given:
            raise self.error(self.node, 'the scenario has no "name"')
        scenario.name = self.text(given["name"], "name")
        if "project" in given:
            scenario.project = self.path(given["project"])
            self.place = layout(_ANY_ROOT, scenario.project)
        for key, node in given.items():
            if key == "cwd":
                scenario.cwd = self.path(node)
            elif key == "install":
                scenario.install = [self.install(item) for item in self.items(node, key)]
            elif key == "model":
                scenario.model = self.text(node, key)
            elif key == "copy":
                scenario.copy = Copy(self.folder / self.text(node, key), node.line)
            elif key in FOLDER_LISTS:
                setattr(scenario, key, [self.path(item) for item in self.items(node, key)])
            elif key == "skills":
                scenario.skills = [self.skill(item) for item in self.items(node, key)]
            elif key == "files":
                scenario.files = {self.path(k): self.content(v) for k, v in self.pairs(node, key)}
            elif key == "symlinks":
                scenario.symlinks = {self.path(k): self.path(v) for k, v in self.pairs(node, key)}
            elif key == "env":
                scenario.env = {k.text: self.text(v, k.text) for k, v in self.pairs(node, key)}
            elif key in EXPECT_KEYS:
                for client, expected in self.pairs(node, key):
                    self.expect(key, client, expected)
        if not scenario.cases:
            problem = f'"{scenario.name}" expects nothing of any client; add "expect:"'
            raise self.error(self.node, problem)
        return scenario

    def expect(self, key: str, client: Scalar, node: Node) -> None:
        with self.located(client):
            new = Case(self.registry.get(client.text), client.line)
        case = self.scenario.cases.setdefault(client.text, new)
        if key in VIEWS:
            entries = [self.entry(item) for item in self.items(node, client.text)]
            case.lists[key] = Expectation(entries, client, node)
            return
        for skill, value in self.pairs(node, client.text):
            code = self.text(value, skill.text)
            if code not in VERDICT_CODES:
                raise self.error(value, unknown("code", code, VERDICT_CODES))
            case.codes.append(ExpectedCode(skill.text, code, skill.line))
        if not case.codes:
            raise self.error(client, f"expect_why names no skill for {client.text}")

    def install(self, node: Node) -> InstallStep:
        from pytest_skills.installers.registry import installer_for

        given = {k.text: v for k, v in self.pairs(node, "an install", ("via", "from"))}
        if given.keys() != {"via", "from"}:
            raise self.error(node, 'an install needs "via: ROUTE" and "from: FOLDER"')
        route = self.text(given["via"], "via")
        with self.located(given["via"]):
            installer_for(route)
        return InstallStep(route, self.path(given["from"]), node.line)

    def entry(self, node: Node) -> Entry:
        if isinstance(node, Scalar):
            return Entry(self.text(node, "a skill's name"))
        pairs = self.pairs(node, "an expected skill")
        if len(pairs) != 1:
            raise self.error(node, 'write each expected skill as "- NAME: FOLDER" or "- NAME"')
        folder = self.place.path(self.path(pairs[0][1]))
        return Entry(pairs[0][0].text, self.place.show(folder))

    def skill(self, node: Node) -> tuple[str, dict[str, Any]]:
        if isinstance(node, Scalar):
            return self.path(node), {}
        given = {key.text: value for key, value in self.pairs(node, "a skill")}
        if "at" not in given:
            raise self.error(node, 'a skill with frontmatter needs "at: FOLDER"')
        folder = self.path(given.pop("at"))
        return folder, {key: self.value(value) for key, value in given.items()}

    def value(self, node: Node) -> Any:
        if isinstance(node, Scalar):
            if not node.plain or node.tag:
                return node.text
            return None if typed(Bare(node.text)) is None else Bare(node.text)
        if isinstance(node, Sequence):
            return [self.value(child) for child in node.children]
        return {key.text: self.value(value) for key, value in self.pairs(node, "a value")}

    def content(self, node: Node) -> str | bytes:
        text = self.text(node, "a file's content")
        if node.tag != _BINARY:
            return text
        try:
            return base64.b64decode("".join(text.split()), validate=True)
        except ValueError:
            raise self.error(node, "!!binary needs valid base64") from None

    def path(self, node: Node) -> str:
        spelled = self.text(node, "a path")
        with self.located(node):
            confine(self.place, spelled)
        return spelled

    def text(self, node: Node, what: str) -> str:
        """Scalars keep their spelling: `no`, `010` and `1.10` are text."""
        if not isinstance(node, Scalar):
            raise self.error(node, f"{what} must be text; quote it if it starts with {{ or [")
        if node.plain and not node.text:
            raise self.error(node, f"{what} has no value; write '' for empty text")
        return node.text

    def items(self, node: Node, what: str) -> list[Node]:
        if not isinstance(node, Sequence):
            raise self.error(node, f"{what} must be a list; write [] for none")
        return node.children

    def pairs(self, node: Node, what: str, keys: Iterable[str] = ()) -> list[tuple[Scalar, Node]]:
        if not isinstance(node, Mapping):
            raise self.error(node, f'{what} must be a mapping of "key: value" lines')
        inherited: dict[str, tuple[Scalar, Node]] = {}
        own: dict[str, tuple[Scalar, Node]] = {}
        for key, value in node.pairs:
            if not isinstance(key, Scalar):
                raise self.error(key, "a key must be text; quote it if it starts with { or [")
            if key.plain and key.text == "<<":
                for base in reversed(value.children) if isinstance(value, Sequence) else [value]:
                    inherited |= {pair[0].text: pair for pair in self.pairs(base, what, keys)}
            elif keys and key.text not in keys:
                raise self.error(key, unknown("key", key.text, keys))
            elif key.text in own:
                first = own[key.text][0].line
                raise self.error(key, f'the key "{key.text}" is repeated; line {first} has it too')
            else:
                own[key.text] = key, value
        return list((inherited | own).values())

    def error(self, node: Node, problem: str) -> ScenarioError:
        return ScenarioError(self.scenario.file, node.line, problem)

    @contextmanager
    def located(self, node: Node) -> Iterator[None]:
        try:
            yield
        except SkillsError as error:
            raise self.error(node, str(error)) from None
