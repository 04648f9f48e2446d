"""A random repository in the making, and what is asked of its installer."""

import json
import posixpath
from typing import Any

from pytest_skills.base.by_name import declared_in
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import lineage
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.drift.builder import Chooser, Draft, as_text
from pytest_skills.drift.skill_files import odd_skill

_GENERATORS = "pytest_skills.drift.repositories"


class RepositoryBuilder(Chooser):
    """Paths are relative to the repository. What would collide with an earlier path is left out.

    A folder that has a `.git/HEAD` file is committed as a submodule.
    """

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.request = InstallRequest()
        self.skill_folders: list[str] = []
        self.files: dict[str, str | bytes] = {}
        self.links: dict[str, str] = {}
        self.executable: list[str] = []
        self._folders = {"."}

    def ask_for(self, **request: Any) -> None:
        """Set fields of the `InstallRequest`, such as `path`, `agents` or `flags`."""
        if "flags" in request:
            request["flags"] = frozenset(request["flags"])
        self.request = self.request._replace(**request)

    def file(self, path: str, content: str | bytes = "", *, executable: bool = False) -> bool:
        path = posixpath.normpath(path.lstrip("/"))
        if claimed := self._claim(path):
            self.files[path] = as_text(content)
            self.executable += [path] if executable else []
        return claimed

    def json(self, path: str, value: object) -> bool:
        return self.file(path, json.dumps(value, indent=1) + "\n")

    def link(self, path: str, target: str) -> bool:
        """`target` is written as it is."""
        path = posixpath.normpath(path.lstrip("/"))
        if claimed := self._claim(path):
            self.links[path] = target
        return claimed

    def link_to(self, path: str, target: str) -> bool:
        """A relative link to another path of the repository."""
        return self.link(path, posixpath.relpath(f"/{target}", posixpath.dirname(f"/{path}")))

    def skill(self, folder: str, name: str | None = None, *, odd: float = 0) -> bool:
        """`odd` is the chance that its frontmatter is unusual, or wrong."""
        folder = posixpath.normpath(folder)
        name = name or (self.name() if folder == "." else posixpath.basename(folder))
        about = f"About {folder}"
        plain = f"---\nname: {json.dumps(name)}\ndescription: {json.dumps(about)}\n---\nDo it.\n"
        content = odd_skill(self.random, name, about) if self.chance(odd) else plain
        if written := self.file(f"{folder}/SKILL.md", content):
            self.skill_folders.append(folder)
        return written

    def draft(self) -> Draft:
        return {"files": self.files, "links": self.links, "executable": self.executable}

    def _claim(self, path: str) -> bool:
        is_taken = any(step in self.files or step in self.links for step in lineage(path))
        if is_taken or path in self._folders or path.split("/")[0] == "..":
            return False
        self._folders.update(lineage(posixpath.dirname(path)))
        return True


def random_repository(route: str, seed: int, index: int) -> RepositoryBuilder:
    """The same arguments always give the same repository."""
    generate = declared_in(_GENERATORS, route, "generate")
    if generate is None:
        raise SkillsError(f"there are no random repositories for {route}")
    repository = RepositoryBuilder(f"{route} {seed} {index}")
    generate(repository)
    return repository
