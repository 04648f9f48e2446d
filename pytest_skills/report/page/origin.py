"""What a page is about, and when it was made."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base import git

# Only the end of an address is shown, since its start may hold a password.
_OWNER_AND_NAME = re.compile(r"(?:\w+://[^/]+/|[^/]+@[^/]+:)(?:.*/)?([\w.-]+/[\w.-]+?)(?:\.git)?/?")


class Origin(NamedTuple):
    # Each of these two is empty if it is not known.
    repository: str
    commit: str
    time: datetime


def origin(folder: Path | None) -> Origin:
    """Return the repository that holds the folder, the commit that is checked out, and the time."""
    now = datetime.now(UTC)
    if folder is None:
        return Origin("", "", now)
    address = git.output(str(folder), "config", "--get", "remote.origin.url").strip()
    named = _OWNER_AND_NAME.fullmatch(address)
    commit = git.output(str(folder), "rev-parse", "--verify", "--short=10", "HEAD").strip()
    return Origin(named[1] if named else folder.resolve().name, commit, now)
