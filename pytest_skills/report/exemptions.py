"""Entries of `skills_ignore`, written so that they can be pasted into a settings file."""

import json
import shlex

from pytest_skills.base.paths import basename
from pytest_skills.settings.values import Settings

_SECTIONS = {
    "pyproject.toml": "[tool.pytest.ini_options] or [tool.pytest]",
    "setup.cfg": "[tool:pytest]",
}


def how_to_exempt(entries: list[str], settings: Settings) -> str:
    # The line replaces the setting, so it must keep what is exempted already.
    entries = list(dict.fromkeys([*settings.ignore, *entries]))
    file = settings.file
    name, listed = basename(file), json.dumps(entries, ensure_ascii=False)
    if name == "package.json":
        return f'in {file} set: "pytest-skills": {{"ignore": {listed}}}'
    section = _SECTIONS.get(name, "[pytest]")
    value = listed if name.endswith(".toml") else shlex.join(entries)
    return f"under {section} in {file} set: skills_ignore = {value}"
