"""The `skill_artifacts` fixture's object."""

from pathlib import Path

from pytest_skills.artifacts.builds import Builds
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.model import Artifact
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.world.shipping import Packed


class SkillArtifacts:
    """The project under test. Each artifact is built when it is first used."""

    def __init__(self, root: Path, builds: Builds) -> None:
        self._root = root
        self._builds = builds

    @property
    def npm(self) -> Artifact:
        __tracebackhide__ = True
        return self._build(Ecosystem.NPM)

    @property
    def wheel(self) -> Artifact:
        __tracebackhide__ = True
        return self._build(Ecosystem.PYTHON)

    @property
    def sdist(self) -> Artifact:
        __tracebackhide__ = True
        wheel = self._build(Ecosystem.PYTHON)
        assert wheel.built.sdist
        return Packed.of(wheel.built.sdist, wheel.package, wheel.built)

    def member(self, folder: str) -> "SkillArtifacts":
        """The same for the workspace member in `folder`."""
        return SkillArtifacts((self._root / folder).resolve(), self._builds)

    def _build(self, ecosystem: Ecosystem) -> Packed:
        __tracebackhide__ = True
        for package in find_packages(self._root):
            if package.ecosystem == ecosystem and package.folder == self._root:
                built = self._builds.get(package)
                return Packed.of(built.artifact, package, built)
        manifest = ecosystem.manifests[0]
        fix = "set --rootdir to the package, or use skill_artifacts.member(FOLDER)"
        raise CouldNotCheck(f"{self._root} has no {manifest} that declares a package", fix)
