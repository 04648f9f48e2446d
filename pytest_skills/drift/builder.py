"""A random world in the making, in the form of a scenario."""

import json
import posixpath
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from pytest_skills.base.paths import join, lineage, within
from pytest_skills.drift.skill_files import odd_skill

T = TypeVar("T")
Draft = dict[str, Any]

HOME = "/home/user"
PROJECTS = ("/code/project",) * 4 + (f"{HOME}/code/app",) * 2 + (HOME,)
# Few, so that they clash.
COMMON_NAMES = ("alpha", "beta", "deploy", "lint", "notes", "ship-it", "triage", "v2")
ODD_NAMES = (
    *("Deploy", "my skill", "a.b", "a_b", ".hidden", "_draft", "node_modules", "café", "a:b"),
    *("a<b>", "123", "synced", "anthropic-skills", "claude-api", "skills", "deploy-2", "x" * 65),
    *("simplify", "init", "help", "skill-creator", "customize-opencode", "github-pr-media"),
)


class Chooser:
    """Seeded choices."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def some(self, choices: Sequence[T], most: int = 2) -> list[T]:
        return self.random.sample(choices, self.random.randint(1, min(most, len(choices))))

    def name(self) -> str:
        if self.chance(0.15):
            return self.pick(ODD_NAMES)
        return self.pick(COMMON_NAMES) if self.chance(0.5) else f"s{self.random.randrange(1000)}"


class WorldBuilder(Chooser):
    """Paths are absolute within the world. What would collide with an earlier path is left out."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.project = self.pick(PROJECTS)
        self.cwd = join(self.project, self.pick((".", ".", ".", "pkg", "pkg/api")))
        self.skill_folders: list[str] = []
        self.env: dict[str, str] = {}
        self.model: str | None = None
        self._lists: dict[str, list[str]] = {"git": []}
        self._files: dict[str, str | bytes] = {}
        self._links: dict[str, str] = {}
        self._folders = {*lineage(self.cwd), *lineage(HOME)}
        self._leaves: set[str] = set()

    def names_to_switch(self) -> list[str]:
        """Names for a setting to mention, most of which some skill has."""
        return self.some(
            [*COMMON_NAMES, "Deploy", "LINT", *map(posixpath.basename, self.skill_folders)], 5
        )

    def skill(self, folder: str, file: str = "SKILL.md") -> None:
        name = self.name() if self.chance(0.15) else posixpath.basename(folder)
        about = f"Skill in {self.spell(folder)}"
        if self.chance(0.4):
            written = self.file(f"{folder}/{file}", odd_skill(self.random, name, about))
        elif name != posixpath.basename(folder) or file != "SKILL.md":
            fields = f"name: {json.dumps(name)}\ndescription: {json.dumps(about)}"
            written = self.file(f"{folder}/{file}", f"---\n{fields}\n---\n")
        elif written := self._claim(f"{folder}/{file}"):
            self.add("skills", folder)
        if written and file == "SKILL.md":
            self.skill_folders.append(folder)

    def fill(self, root: str, most: int = 4) -> None:
        """Put skills in and below a folder of skills, at all kinds of depth."""
        for _ in range(self.random.randint(1, most)):
            depth = self.pick((1,) * 14 + (2, 2, 2, 3, 6, 7))
            folder = "/".join([root, *(self.name() for _ in range(depth))])
            self.skill(
                folder, self.pick(("SKILL.md",) * 30 + ("skill.md", "SKILL.MD", "README.md"))
            )
            if self.chance(0.08):
                self.skill(f"{folder}/{self.name()}")
        if self.chance(0.05):
            self.skill(root)

    def file(self, path: str, content: str | bytes) -> bool:
        if claimed := self._claim(path):
            self._files[self.spell(path)] = as_text(content)
        return claimed

    def json(self, path: str, value: object) -> None:
        self.file(path, json.dumps(value) + "\n")

    def link(self, path: str, target: str) -> None:
        if self._claim(path):
            self._links[self.spell(path)] = self.spell(target)

    def add(self, key: str, folder: str) -> None:
        """List a folder under `skills`, `git`, `add_dirs` or `plugin_dirs`."""
        self._folders.update(lineage(f"{folder}/.git" if key == "git" else folder))
        self._lists.setdefault(key, []).append(self.spell(folder))

    def spell(self, path: str) -> str:
        if within(path, self.project):
            return posixpath.relpath(path, self.project)
        return f"~{path[len(HOME) :]}" if within(path, HOME) else path

    def real(self, path: str) -> str:
        """For a file or a variable that needs the path as it will be on the disk."""
        return "{{root}}" + path

    def draft(self) -> Draft:
        project = self.project.replace(HOME, "~")
        rest = {"files": self._files, "symlinks": self._links, "env": self.env}
        model = {"model": self.model} if self.model else {}
        return {"project": project, "cwd": self.spell(self.cwd), **self._lists, **rest, **model}

    def _claim(self, path: str) -> bool:
        if path in self._folders or not self._leaves.isdisjoint(lineage(path)):
            return False
        self._leaves.add(path)
        self._folders.update(lineage(posixpath.dirname(path)))
        return True


def as_text(content: str | bytes) -> str | bytes:
    try:
        return content if isinstance(content, str) else content.decode()
    except UnicodeDecodeError:
        return content
