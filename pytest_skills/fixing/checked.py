"""A check of a repository, with all that its packages and installers hand out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pytest_skills.artifacts.model import Package
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.records import Report
from pytest_skills.engine.plan import Plan, needs_of
from pytest_skills.engine.run import run_checks
from pytest_skills.fixing.contents import Fingerprint, fingerprints
from pytest_skills.settings.options import CheckOptions


@dataclass
class Checked:
    report: Report = field(default_factory=Report)
    # The top of the repository, in which the findings' edits lie.
    top: Path = Path()
    packages: list[Package] = field(default_factory=list)
    # By the artifact's file name.
    packed: dict[str, set[str]] = field(default_factory=dict)
    # The same for every archive that is published, an sdist included.
    contents: dict[str, dict[str, Fingerprint]] = field(default_factory=dict)
    # Each route from git, with the name of a skill that it installs.
    installed: set[tuple[str, str]] = field(default_factory=set)


def check_folder(folder: Path, options: CheckOptions, progress: Callable[[str], None]) -> Checked:
    checked = Checked()

    def look(plan: Plan) -> Report:
        (project,) = plan.projects
        checked.top = Path(project.repository.top)
        checked.installed = set(project.installed_from_git())
        checked.packages = [each for each in needs_of(plan.checks) if isinstance(each, Package)]
        for package in checked.packages:
            with suppress(CouldNotCheck):
                installed = plan.packing.installed(package)
                checked.packed[installed.file_name] = set(installed.artifact.files)
                for artifact in filter(None, (installed.artifact, installed.built.sdist)):
                    checked.contents[artifact.path.name] = fingerprints(artifact)
        return Report()

    checked.report = run_checks([folder], [], options, [], progress, look)
    return checked
