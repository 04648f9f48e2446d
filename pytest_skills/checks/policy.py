"""What the user's options and ini keys ask for."""

import re
from collections.abc import Iterable, Sequence

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.patterns import IgnoreRules
from pytest_skills.checks.results import FINDING_CODES, Finding
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.client import Client


def split_names(settings: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for each in settings for name in re.findall(r"[^,\s]+", each)))


class Glob:
    """A gitignore-style pattern for skill folders, relative to the project."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self._rules = IgnoreRules([re.sub(r"^\.(/|$)", "/", pattern)])
        if self._rules.invalid:
            raise SkillsError(f'"{pattern}" is not a valid glob')

    def matches(self, folder: str) -> bool:
        return self._rules.ignores(f"{folder}/SKILL.md".removeprefix("./"))


class Policy:
    def __init__(
        self,
        registry: Registry,
        *,
        clients: Sequence[str] = (),
        ship: Sequence[str] = (),
        require: Sequence[str] = (),
        ignore: Sequence[str] = (),
        strict: bool = False,
    ) -> None:
        self.registry = registry
        self.named = [registry.get(name) for name in split_names(clients)]
        self.named_agents = [client for client in self.named if not client.ecosystems]
        self.agents = self._with_pins(registry.agents(), self.named_agents)
        self.ship = [Glob(pattern.rstrip(",")) for pattern in ship]
        self.require = split_names(require)
        self.strict = strict
        self._ignore = [_exemption(entry.rstrip(",")) for entry in ignore]

    def named_consumers(self, ecosystem: str) -> list[Client]:
        return [client for client in self.named if ecosystem in client.ecosystems]

    def consumers(self, ecosystem: str) -> list[Client]:
        readers = [client for client in self.registry.consumers() if ecosystem in client.ecosystems]
        return self._with_pins(readers, self.named_consumers(ecosystem))

    def must_ship(self, folder: str) -> bool:
        return any(glob.matches(folder) for glob in self.ship)

    def ignores(self, folders: Sequence[str], code: str | None = None) -> bool:
        return any(
            only in (None, code) and any(map(glob.matches, folders)) for only, glob in self._ignore
        )

    def apply(self, findings: list[Finding], folders: Sequence[str]) -> list[Finding]:
        """The findings that are not exempt, at their final level, failures first."""
        kept = [finding for finding in findings if not self.ignores(folders, finding.code)]
        for finding in kept if self.strict else ():
            finding.level = "fail"
        return sorted(kept, key=lambda finding: finding.level)

    @staticmethod
    def _with_pins(clients: list[Client], named: list[Client]) -> list[Client]:
        """A named version stands in for the newest."""
        return [
            each
            for client in clients
            for each in [pinned for pinned in named if pinned.name == client.name] or [client]
        ]


def _exemption(entry: str) -> tuple[str | None, Glob]:
    coded = re.fullmatch(r"([a-z_-]+):(.*)", entry)
    if coded is None:
        return None, Glob(entry)
    if coded[1] not in FINDING_CODES:
        raise SkillsError(f"skills_ignore has an {unknown('code', coded[1], FINDING_CODES)}")
    return coded[1], Glob(coded[2])
