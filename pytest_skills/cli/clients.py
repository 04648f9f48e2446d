"""`pytest-skills clients`."""

import sys
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.verdict import DOCUMENTED, INFERRED, MEASURED, SOURCE
from pytest_skills.installers.registry import installers
from pytest_skills.real import cache
from pytest_skills.real.compare import can_ask
from pytest_skills.real.given import install_given
from pytest_skills.real.installer import real_installer, route_names
from pytest_skills.real.programs import INSTALLERS_ONLY

_KNOWN = (MEASURED, SOURCE, DOCUMENTED, INFERRED)
_ALIASES = {"skills": "skills-cli"}


def show() -> int:
    registry = Registry()
    print(f"{'client':16}{'verified':21}{'known':16}installed")
    for client in [*registry.agents(), *registry.consumers()]:
        verified = " to ".join(dict.fromkeys(client.verified or ["-"]))
        installed = (
            ", ".join(cache.installed_versions(client.name)) or "no"
            if can_ask(client)
            else "simulated only"
        )
        known = next((each for each in _KNOWN if client.evidence.startswith(each)), client.evidence)
        print(f"{client.name:15} {verified:20} {known:15} {installed}")
    print(f"{'route':18}{'program':14}{'verified':11}installed")
    for route, simulated in sorted(installers().items()):
        program = real_installer(route).program
        installed = ", ".join(cache.installed_versions(program)) or "no"
        print(f"{route:17} {program:13} {simulated.verified.split()[-1]:10} {installed}")
    return 0


def install(names: list[str], given: Path | None = None) -> int:
    wanted = dict.fromkeys(_wanted(name, given) for name in names)
    if given and not any(name in INSTALLERS_ONLY for name, _ in wanted):
        raise SkillsError(f"--from is only for {', '.join(INSTALLERS_ONLY)}")
    for name, version in wanted:
        if given and name in INSTALLERS_ONLY:
            installed = install_given(name, given)
        else:
            installed = cache.install(name, version, lambda step: print(step, file=sys.stderr))
        print(f"{name}@{installed} is installed")
    return 0


def _wanted(spelled: str, given: Path | None) -> tuple[str, str]:
    """The program and version that a client's or a route's name stands for."""
    name, at, version = spelled.partition("@")
    name = real_installer(name).program if name in route_names() else _ALIASES.get(name, name)
    if name in INSTALLERS_ONLY:
        if version or not given:
            raise SkillsError(
                f"{name} is not downloaded, and never taken from PATH\n"
                f"  fix:   pytest-skills clients install {name} --from=PATH"
            )
        return name, ""
    client = Registry().get(name if version == "latest" else name + at + version)
    if not can_ask(client):
        raise SkillsError(f"{client} is simulated only; there is no program to install")
    return client.name, "latest" if version == "latest" else str(client.version)
