"""Entries of `skills_ignore`, written so that they can be pasted into a settings file."""

import shlex

from pytest_skills.settings.pasting import how_to_set
from pytest_skills.settings.values import Settings


def how_to_exempt(entries: list[str], settings: Settings) -> str:
    # The line replaces the setting, so it must keep what is exempted already.
    entries = list(dict.fromkeys([*settings.ignore, *entries]))
    return how_to_set("ignore", entries, shlex.join(entries), settings)
