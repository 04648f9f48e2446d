"""Which addresses and catalog names mean the repository at hand."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pytest_skills.base import git
from pytest_skills.discovery.disk import Disk
from pytest_skills.installers.commands.address import Address, parse_address

_PLUGIN_FOLDERS = (".claude-plugin/", ".codex-plugin/", ".github/plugin/", ".plugin/", "")
_CATALOGS = [f"{folder}marketplace.json" for folder in (*_PLUGIN_FOLDERS, ".agents/plugins/")]
_MANIFESTS = [f"{folder}plugin.json" for folder in (*_PLUGIN_FOLDERS, ".cursor-plugin/")]
_SOURCE_LABELS = ("repository", "repo", "source", "sourcecode", "code", "github")


class Identity:
    """Reads nothing until it is asked."""

    def __init__(self, disk: Disk, top: str) -> None:
        self._disk = disk
        self._top = top

    def is_named_by(self, address: Address) -> bool:
        if address.repository in self._declared or address.repository in self._remotes:
            return True
        # A home page is often that of the product which the skills are about.
        is_unknown = not self._declared and not self._remotes
        return is_unknown and address.repository in self._addresses(("homepage",))

    def is_default_branch(self, ref: str) -> bool:
        return ref in ("", "HEAD") or ref.removeprefix("refs/heads/") in self._default_branches

    @property
    def addresses(self) -> set[str]:
        """Return each address that a git remote or a manifest gives to the repository."""
        return self._declared | self._remotes

    @cached_property
    def catalog_names(self) -> list[Any]:
        return [catalog.get("name") for catalog in self._catalogs]

    @cached_property
    def plugin_names(self) -> list[Any]:
        return [entry.get("name") for entry in self._entries]

    @cached_property
    def _declared(self) -> set[str]:
        return self._addresses(_SOURCE_LABELS)

    @cached_property
    def _remotes(self) -> set[str]:
        lines = self._git("config", "--get-regexp", r"^remote\..*\.(push)?url$").splitlines()
        addresses = (parse_address(line.partition(" ")[2]) for line in lines)
        return {each.repository for each in addresses if each and not each.is_short}

    @cached_property
    def _default_branches(self) -> tuple[str, ...]:
        """A checkout made by CI does not record it."""
        known = self._git("rev-parse", "--abbrev-ref", "refs/remotes/origin/HEAD").strip()
        return (known.removeprefix("origin/"),) if known else ("main", "master")

    def _addresses(self, labels: tuple[str, ...]) -> set[str]:
        values = (
            value
            for table in self._descriptions()
            for label, value in table.items()
            if "".join(filter(str.isalpha, label.lower())) in labels
        )
        # With a `directory`, the manifest's folder is only a part of that repository.
        spelled = (_table(v).get("url", v) for v in values if not _table(v).get("directory"))
        addresses = (parse_address(each) for each in spelled if isinstance(each, str))
        return {each.repository for each in addresses if each and not each.path}

    def _descriptions(self) -> Iterator[dict[str, Any]]:
        """Each table that describes the whole repository."""
        yield from map(self._read, ("package.json", "gemini-extension.json", *_MANIFESTS))
        pyproject = self._read("pyproject.toml")
        yield _table(_table(pyproject.get("project")).get("urls"))
        poetry = _table(_table(pyproject.get("tool")).get("poetry"))
        yield {key: value for key, value in poetry.items() if isinstance(value, str)}
        for catalog in self._catalogs:
            yield from (catalog, _table(catalog.get("metadata")))
        # Any other entry may be a copy of someone else's plugin.
        yield from (entry for entry in self._entries if entry.get("source") in (".", "./"))

    @cached_property
    def _catalogs(self) -> list[dict[str, Any]]:
        return [catalog for file in _CATALOGS if (catalog := self._read(file))]

    @cached_property
    def _entries(self) -> list[dict[str, Any]]:
        lists = (catalog.get("plugins") for catalog in self._catalogs)
        return [_table(entry) for each in lists if isinstance(each, list) for entry in each]

    def _read(self, file: str) -> dict[str, Any]:
        """A broken file says nothing here: the route that needs it tells why."""
        text = (self._disk.text(f"{self._top}/{file}") or "").removeprefix("\ufeff")
        try:
            if text and file.endswith(".toml"):
                import tomllib

                return tomllib.loads(text)
            return _table(json.loads(text))
        except (ValueError, RecursionError):
            return {}

    def _git(self, *arguments: str) -> str:
        return git.output(self._top, *arguments) if self._disk.exists(f"{self._top}/.git") else ""


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
