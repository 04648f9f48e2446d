"""What the plugin adds to pytest's terminal, whether or not the checks run."""

import io
import sys
from functools import partial

import pytest

from pytest_skills.settings.values import OPTIONS

_NEED_CHECKS = tuple(f"--skills-{name}" for name in (*OPTIONS, "json", "html", "sarif"))
_START_CHECKS = ("--skills", "--skills-only", "--skills-artifact")


def escape_unencodable(config: pytest.Config) -> None:
    """Escape only the characters that the terminal lacks; pytest would escape line ends too."""
    # While pytest captures output, the terminal is only known by its second name.
    for stream in (sys.stdout, sys.__stdout__):
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            config.add_cleanup(partial(stream.reconfigure, errors=stream.errors))
            stream.reconfigure(errors="backslashreplace")


def note_idle_options(config: pytest.Config) -> None:
    """Say so in the summary if an option of the checks is given without them."""
    idle = [option for option in _NEED_CHECKS if config.getoption(option)]
    if idle and not any(map(config.getoption, _START_CHECKS)):
        config.pluginmanager.register(_IdleOptions(idle), "skills-idle-options")


class _IdleOptions:
    def __init__(self, options: list[str]) -> None:
        self.options = options

    @pytest.hookimpl(optionalhook=True)
    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        terminalreporter.line(
            f"no skill was checked: add --skills for {' and '.join(self.options)} to take effect",
            yellow=True,
        )
