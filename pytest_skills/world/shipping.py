"""Following each skill of a package's source into its installed artifact."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path

from pytest_skills.artifacts.archive import open_artifact
from pytest_skills.artifacts.dependencies import install_with_dependencies
from pytest_skills.artifacts.explain import why_missing
from pytest_skills.artifacts.install import install
from pytest_skills.artifacts.model import Artifact, Built, Package
from pytest_skills.artifacts.source_map import SourceMap
from pytest_skills.base.paths import parent, posix
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import MEASURED


@dataclass(frozen=True, kw_only=True)
class Packed(Artifact):
    """An artifact that knows its source, and so what it left out."""

    package: Package = field(repr=False)
    built: Built = field(repr=False)

    @classmethod
    def of(cls, artifact: Artifact, package: Package, built: Built) -> "Packed":
        values = {each.name: getattr(artifact, each.name) for each in fields(Artifact)}
        return cls(**values, package=package, built=built)


def install_and_account(
    given: str | os.PathLike[str],
    project: Path,
    *,
    dependencies: bool,
    siblings: Sequence[Artifact] = (),
) -> tuple[str, Path, dict[str, Problem]]:
    """The package's name, where it went, and a problem for each skill that it left behind."""
    __tracebackhide__ = True
    artifact = given if isinstance(given, Artifact) else open_artifact(Path(given).absolute())
    packed = artifact if isinstance(artifact, Packed) else None
    archive = packed.built.artifact if packed else artifact
    if dependencies:
        folder = install_with_dependencies(archive, project, siblings)
    else:
        folder = install(archive, project)
    left_out = _left_out(packed, Disk(posix(project)), posix(folder)) if packed else {}
    return f"{artifact.kind == 'npm'}:{artifact.name}", folder, left_out


def _left_out(packed: Packed, disk: Disk, installed: str) -> dict[str, Problem]:
    package, built = packed.package, packed.built
    source = Disk(posix(package.workspace))
    shipment = SourceMap(package, built, source, disk, installed)
    inventory = take_inventory(source, posix(package.folder))
    problems = {}
    for file in inventory.skill_files:
        routes = inventory.aliases(parent(file))
        if not shipment.copies(routes):
            cause = why_missing(package, Path(routes[-1], SKILL_FILE), built)
            text = f"it is not in {built.artifact.path.name}: {cause.cause}"
            key = f"{shipment.usual_place(routes[-1])}/{SKILL_FILE}"
            problems[key] = Problem("not-in-artifact", text, cause.fix, MEASURED)
    return problems
