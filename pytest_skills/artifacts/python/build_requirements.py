"""Pin each build requirement that has a source of its own, so that no index is asked for it."""

import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from email.parser import BytesHeaderParser
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from pytest_skills.artifacts.archive import WHEEL_METADATA
from pytest_skills.artifacts.python.uv_sources import UvSources
from pytest_skills.base.errors import CouldNotCheck


class BuildRequirements:
    """Those of one package, and of the local projects that its build needs."""

    def __init__(self, build_wheel: Callable[[str, UvSources], Path]) -> None:
        """`build_wheel` takes a local project's name and its own sources."""
        self._build_wheel = build_wheel
        # None while it is being built.
        self._wheels: dict[Path, Path | None] = {}

    def pinned(self, requirements: Iterable[str], sources: UvSources) -> frozenset[str]:
        """What to hand to an installer: each local project as a wheel, and what those need."""
        pinned: set[str] = set()
        none: frozenset[str] = frozenset()
        pending = [(text, sources, none) for text in requirements]
        seen = set(pending)
        while pending:
            text, sources, extras = pending.pop()
            try:
                wanted = Requirement(text)
            except InvalidRequirement:
                pinned.add(text)  # The installer says what is wrong with it.
                continue
            marker = wanted.marker
            if marker and not any(marker.evaluate({"extra": each}) for each in {"", *extras}):
                continue
            wanted.marker = None
            source = sources.of(wanted.name, extras)
            if isinstance(source, Path):
                own = UvSources(source)
                wheel = self._wheel(wanted.name, own)
                needs = {(each, own, frozenset(wanted.extras)) for each in _dependencies(wheel)}
                pending += needs - seen
                seen |= needs
                source = wheel.as_uri()
            pinned.add(_at(wanted, source) if source else str(wanted))
        return _without_unpinned_namesakes(pinned)

    def _wheel(self, name: str, sources: UvSources) -> Path:
        if sources.folder not in self._wheels:
            self._wheels[sources.folder] = None
            self._wheels[sources.folder] = self._build_wheel(name, sources)
        wheel = self._wheels[sources.folder]
        if wheel is None:
            raise CouldNotCheck(
                f"{name} cannot be built, since its build requirements lead back to it",
                "break the cycle in [build-system] requires",
            )
        return wheel


def _without_unpinned_namesakes(requirements: set[str]) -> frozenset[str]:
    """pip would look such a one up before it met the pinned one."""
    parsed = {}
    for text in requirements:
        with suppress(InvalidRequirement):
            parsed[text] = Requirement(text)
    urls = {canonicalize_name(each.name): each.url for each in parsed.values() if each.url}
    for text, each in parsed.items():
        if not each.url and (url := urls.get(canonicalize_name(each.name))):
            requirements = requirements - {text} | {_at(each, url)}
    return frozenset(requirements)


def _at(wanted: Requirement, url: str) -> str:
    extras = f"[{','.join(sorted(wanted.extras))}]" if wanted.extras else ""
    return f"{wanted.name}{extras} @ {url}"


def _dependencies(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as zipped:
        metadata = zipped.read(next(filter(WHEEL_METADATA.fullmatch, zipped.namelist())))
    return BytesHeaderParser().parsebytes(metadata).get_all("Requires-Dist", [])
