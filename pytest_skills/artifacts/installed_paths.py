"""Translate between an artifact's own paths and where they are once it is installed."""

import os
import re

from pytest_skills.artifacts.model import Artifact
from pytest_skills.base.paths import basename, lineage, within

_OUTSIDE_LIBRARY = re.compile(r"[^/]+\.data/(data|scripts)(?=/)")


class InstalledPaths:
    """A wheel's shared data and scripts go to the environment, and all else below `folder`."""

    def __init__(self, artifact: Artifact, folder: str) -> None:
        self._folder = folder
        self._moved: dict[str, str] = {}
        if artifact.kind == "wheel":
            prefix = next(step for step in lineage(folder) if basename(step) == ".venv")
            scripts = f"{prefix}/{'Scripts' if os.name == 'nt' else 'bin'}"
            for found in filter(None, map(_OUTSIDE_LIBRARY.match, artifact.files)):
                self._moved[found[0]] = prefix if found[1] == "data" else scripts

    def locate(self, inside: str) -> str:
        for top, place in self._moved.items():
            if within(inside, top):
                return place + inside[len(top) :]
        return f"{self._folder}/{inside}".rstrip("/")

    def inside(self, path: str) -> str:
        if not within(path, self._folder):
            for top, place in sorted(self._moved.items(), key=lambda each: -len(each[1])):
                if within(path, place):
                    return top + path[len(place) :]
        return path[len(self._folder) + 1 :]
