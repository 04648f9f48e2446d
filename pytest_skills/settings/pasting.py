"""A setting, written so that it can be pasted into the project's settings file."""

import json

from pytest_skills.base.paths import basename
from pytest_skills.settings.values import Settings

_SECTIONS = {
    "pyproject.toml": "[tool.pytest.ini_options] or [tool.pytest]",
    "setup.cfg": "[tool:pytest]",
}


def how_to_set(name: str, entries: list[str], in_ini: str, settings: Settings) -> str:
    """Return where and how to set a list. `in_ini` is its value as an INI file spells it."""
    file, listed = settings.file, json.dumps(entries, ensure_ascii=False)
    if basename(file) == "package.json":
        return f'in {file} set: "pytest-skills": {{"{name}": {listed}}}'
    section = _SECTIONS.get(basename(file), "[pytest]")
    value = listed if file.endswith(".toml") else in_ini
    return f"under {section} in {file} set: skills_{name} = {value}"
