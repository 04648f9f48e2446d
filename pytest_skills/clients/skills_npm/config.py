"""skills-npm.config.ts. Only `include`, `exclude` and `cwd` decide what is linked.

The command's own defaults override `source`, `recursive` and `dryRun`, and no other extension
than `.ts` is looked for.
"""

import re
from typing import Any, NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.clients import node_packages
from pytest_skills.clients.skills_npm.literal import read_literal
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, read_text, table

FILE = "skills-npm.config.ts"
_AS_A_LIST = 'write it as ["PACKAGE", { package: "PACKAGE", skills: ["FOLDER"] }]'


class Config(NamedTuple):
    file: Setting
    values: dict[str, Any]

    def refusal(self, package: str, folder: str) -> Problem | None:
        if self._entries("include") and not self._lists("include", package, folder):
            cause = f"include in {self.file} leaves out {folder} of {package}"
            return self.file.at("include").problem("disabled", cause, f'add "{package}" to it')
        if self._lists("exclude", package, folder):
            cause = f"exclude in {self.file} covers {folder} of {package}"
            return self.file.at("exclude").problem("disabled", cause, "take it off that list")
        return None

    def _entries(self, key: str) -> list[Any]:
        value = self.values.get(key)
        # A string is taken letter by letter.
        if isinstance(value, str | list):
            return list(value)
        return [None] if node_packages.is_truthy(value) else []

    def _lists(self, key: str, package: str, folder: str) -> bool:
        """A malformed entry stops the program only once it is reached."""
        for entry in self._entries(key):
            pattern = entry if isinstance(entry, str) else dig(entry, "package")
            if isinstance(pattern, str) and not _matches(pattern, package):
                continue
            if isinstance(entry, str):
                return True
            picked = dig(entry, "skills")
            if not isinstance(pattern, str) or not isinstance(picked, str | list):
                cause = f"{key} in {self.file} is malformed, which stops skills-npm"
                raise self.file.at(key).rejection(cause, _AS_A_LIST)
            if folder in picked:
                return True
        return False


def read_config(scan: Scan, root: str) -> Config:
    """The nearest one in or above `root`."""
    folder = next((f for f in scan.disk.upward(root) if scan.disk.is_file(f"{f}/{FILE}")), root)
    file = Setting(scan, f"{folder}/{FILE}")
    source = read_text(scan, file.file)
    if source is None or not source.strip():
        return Config(file, {})
    literal = read_literal(source)
    if literal is None:
        scan.caveat(file.file, "is code, which may include or exclude any skill")
        return Config(file, {})
    if literal.calls_define_config and not node_packages.resolve(scan, "skills-npm", folder):
        cause = f"{file} imports skills-npm, which is not installed in the project"
        raise file.rejection(cause, "export the object without defineConfig, or install skills-npm")
    return Config(file, table(literal.value))


def _matches(pattern: str, name: str) -> bool:
    """`*` and `?` stop at a slash, and `**` does not."""
    ends = {0}
    for token in re.findall(r"\*\*|.", pattern, re.DOTALL):
        if token == "**":
            ends = set(range(min(ends), len(name) + 1))
        elif token == "*":
            ends = {to for at in ends for to in range(at, f"{name}/".index("/", at) + 1)}
        elif token == "?":
            ends = {at + 1 for at in ends if name[at : at + 1] not in ("", "/")}
        else:
            ends = {at + 1 for at in ends if name[at : at + 1] == token}
        if not ends:
            return False
    return len(name) in ends
