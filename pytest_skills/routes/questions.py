"""Simulated results to which the real programs can be held."""

from typing import NamedTuple

from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.discovery.scan import Scan
from pytest_skills.settings.options import NewFolder


class RealScan(NamedTuple):
    """A simulated scan of a world on disk, which the real program can be held to."""

    scan: Scan
    is_target: bool


class RealInstall(NamedTuple):
    """An install from git that was simulated, which the real installer can be held to."""

    route: str
    request: InstallRequest
    top: str
    clients: tuple[Client, ...]
    new_folder: NewFolder

    @property
    def is_target(self) -> bool:
        return True


Question = RealScan | RealInstall
