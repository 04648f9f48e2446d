"""Build each package once a run, however many processes ask for it."""

import hashlib
import pickle
from pathlib import Path

from filelock import FileLock

from pytest_skills.artifacts.build_command import BuildCommand
from pytest_skills.artifacts.model import Built, Package
from pytest_skills.artifacts.pack import pack
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.files import write_whole


class Builds:
    def __init__(self, folder: Path, command: str = "", command_folder: Path = Path()) -> None:
        """`folder` belongs to this run, and is shared by its workers if they can.

        `command` is `skills_build`, and `command_folder` is where it runs.
        """
        self._folder = folder
        self._command = BuildCommand(command, command_folder) if command.strip() else None

    def get(self, package: Package) -> Built:
        __tracebackhide__ = True
        digest = hashlib.sha256(ascii((package.manifest, self._command)).encode()).hexdigest()[:16]
        out = self._folder / digest
        try:
            out.mkdir(parents=True, exist_ok=True)
            with FileLock(out / "lock"):
                # Written last, so a build that was cut short is done again.
                marker = out / "outcome.pickle"
                if not marker.exists():
                    write_whole(marker, pickle.dumps(_outcome(package, out, self._command)))
                outcome = pickle.loads(marker.read_bytes())
        except OSError as error:
            outcome = CouldNotCheck(
                f"{package.name} was not packed: {error}", "free some disk space"
            )
        if isinstance(outcome, CouldNotCheck):
            raise outcome
        assert isinstance(outcome, Built)
        return outcome


def _outcome(package: Package, out: Path, command: BuildCommand | None) -> Built | CouldNotCheck:
    try:
        return pack(package, out, command)
    except CouldNotCheck as failure:
        return failure
