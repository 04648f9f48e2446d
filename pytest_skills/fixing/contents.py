"""What an artifact holds, in a form that tells where each of its files came from."""

import hashlib
from pathlib import Path
from typing import IO, NamedTuple

from pytest_skills.artifacts.archive import contents
from pytest_skills.artifacts.archive_entries import zip_entries
from pytest_skills.artifacts.model import Artifact


class Fingerprint(NamedTuple):
    size: int
    digest: bytes


def fingerprints(artifact: Artifact) -> dict[str, Fingerprint]:
    """By each file's path in the artifact."""
    is_zip = artifact.kind == "wheel"
    entries = ((e.name, e) for e in zip_entries(artifact.path)) if is_zip else contents(artifact)
    found = {}
    for name, entry in entries:
        if entry.target is None:
            with entry.open() as file:
                found[name] = Fingerprint(entry.size, _digest(file))
    return found


def has_content(path: Path, fingerprint: Fingerprint) -> bool:
    try:
        with path.open("rb") as file:
            return _digest(file) == fingerprint.digest
    except OSError:
        return False


def _digest(file: IO[bytes]) -> bytes:
    digest = hashlib.sha256()
    while block := file.read(2**20):
        digest.update(block)
    return digest.digest()
