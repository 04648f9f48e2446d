"""Building each package once a run, however many processes ask for it."""

import hashlib
import pickle
from pathlib import Path

from filelock import FileLock

from pytest_skills.artifacts.archive import Artifact
from pytest_skills.artifacts.pack import Built, pack
from pytest_skills.artifacts.packages import Package, find_packages
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.files import write_whole
from pytest_skills.world.shipping import Packed


class Builds:
    def __init__(self, folder: Path) -> None:
        """`folder` belongs to this run, and is shared by its workers if they can."""
        self._folder = folder

    def get(self, package: Package) -> Built:
        __tracebackhide__ = True
        digest = hashlib.sha256(bytes(package.manifest)).hexdigest()[:16]
        out = self._folder / digest
        try:
            out.mkdir(parents=True, exist_ok=True)
            with FileLock(out / "lock"):
                # Written last, so a build that was cut short is done again.
                marker = out / "outcome.pickle"
                if not marker.exists():
                    write_whole(marker, pickle.dumps(_outcome(package, out)))
                outcome = pickle.loads(marker.read_bytes())
        except OSError as error:
            outcome = CouldNotCheck(
                f"{package.name} was not packed: {error}", "free some disk space"
            )
        if isinstance(outcome, CouldNotCheck):
            raise outcome
        assert isinstance(outcome, Built)
        return outcome


def _outcome(package: Package, out: Path) -> Built | CouldNotCheck:
    try:
        return pack(package, out)
    except CouldNotCheck as failure:
        return failure


class SkillArtifacts:
    """The project under test. Each artifact is built when it is first used."""

    def __init__(self, root: Path, builds: Builds) -> None:
        self._root = root
        self._builds = builds

    @property
    def npm(self) -> Artifact:
        __tracebackhide__ = True
        return self._build("npm")

    @property
    def wheel(self) -> Artifact:
        __tracebackhide__ = True
        return self._build("python")

    @property
    def sdist(self) -> Artifact:
        __tracebackhide__ = True
        wheel = self._build("python")
        assert wheel.built.sdist
        return Packed.of(wheel.built.sdist, wheel.package, wheel.built)

    def member(self, folder: str) -> "SkillArtifacts":
        """The same for the workspace member in `folder`."""
        return SkillArtifacts((self._root / folder).resolve(), self._builds)

    def _build(self, ecosystem: str) -> Packed:
        __tracebackhide__ = True
        for package in find_packages(self._root):
            if package.ecosystem == ecosystem and package.folder == self._root:
                built = self._builds.get(package)
                return Packed.of(built.artifact, package, built)
        manifest = "package.json" if ecosystem == "npm" else "pyproject.toml"
        fix = "set --rootdir to the package, or use skill_artifacts.member(FOLDER)"
        raise CouldNotCheck(f"{self._root} has no {manifest} that declares a package", fix)
