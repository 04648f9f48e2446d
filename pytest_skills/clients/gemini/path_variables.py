"""The variable for a path that Gemini CLI replaces in the skills of an extension."""

import re

from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.path_variables import PathVariable
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import SOURCE

_EXTENSION = re.compile(r".*?/\.gemini/extensions/[^/]+(?=/)")


def _extension_folder(disk: Disk, skill: Candidate) -> str | None:
    found = _EXTENSION.match(skill.path)
    return found[0] if found else None


PATH_VARIABLES = (
    PathVariable("extensionPath", "plugin", f"{SOURCE} for gemini 0.72.0", _extension_folder),
)
