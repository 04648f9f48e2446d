"""A given artifact whose source has moved on."""

from collections.abc import Iterator

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.paths import posix
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.repository.skill import FoundSkill

CODE = "stale-artifact"
_FIX = "build it again, unless the older one is what you meant to check"


def other_version(package: Package, artifact: Artifact) -> Iterator[Observation]:
    # Release tools put a real version in the place of 0.0.0.
    is_known = package.version and artifact.version and not package.version.startswith("0.0.0")
    if is_known and not _is_same(package.version, artifact.version):
        cause = f"it is version {artifact.version}, and {package.shown(package.manifest)}"
        at = Location(posix(package.manifest))
        problem = Problem(CODE, f"{cause} has {package.version}", _FIX, at=at)
        name = artifact.path.name
        yield fault(name, "was not built from this source", problem)


def other_text(
    package: Package, artifact: Artifact, skill: FoundSkill, disk: Disk, file: str
) -> Iterator[Observation]:
    """`file` is the installed SKILL.md. A build script may rewrite it, which tells nothing."""
    if package.has_build_scripts or any(other_version(package, artifact)):
        return
    source, packed = (text or "" for text in (skill.disk.text(skill.file), disk.text(file)))
    if source.splitlines() != packed.splitlines():
        problem = Problem(CODE, "the source has changed since it was packed", _FIX)
        yield fault(skill.shown, f"has another text in {artifact.path.name}", problem)


def _is_same(one: str, other: str) -> bool:
    from packaging.utils import canonicalize_version

    return canonicalize_version(one) == canonicalize_version(other)
