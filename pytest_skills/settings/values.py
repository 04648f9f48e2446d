"""Declare each setting once, for pytest, the command, package.json and `check()`.

A new setting is a field of `Settings` and a keyword of `check()`. Every pytest run imports this
module, so it imports nothing of ours.

PYTEST_DONT_REWRITE
"""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, get_origin, get_type_hints


class About(NamedTuple):
    """How a setting is offered to users, beyond its key."""

    help: str
    # NAME in pytest's `--skills-NAME` and the command's `--NAME`; empty if it has no option.
    option: str = ""
    metavar: str = ""
    # Whether, among the commands, only those that pass or fail skills take the option.
    is_for_grading: bool = False
    # Whether each entry of the list is a whole line, and not a word.
    is_lines: bool = False


class Settings(NamedTuple):
    """What a user asks of a run. A field with an `About` is the key `skills_FIELD`.

    Its type is that of a list of strings, a switch or a string.
    """

    clients: Annotated[
        tuple[str, ...],
        About("clients that must load each skill, as NAME or NAME@VERSION", "client", "A,B"),
    ] = ()
    ship: Annotated[
        tuple[str, ...], About("globs of skills that must be in a package's artifact")
    ] = ()
    require: Annotated[tuple[str, ...], About("names of skills that must exist")] = ()
    ignore: Annotated[tuple[str, ...], About("skills to exempt, as GLOB or CODE:GLOB")] = ()
    routes: Annotated[
        tuple[str, ...], About("routes that no sign in the repository points to", "route", "A,B")
    ] = ()
    strict: Annotated[
        bool,
        About(
            "fail on warnings and on violations of the Agent Skills spec",
            "strict",
            is_for_grading=True,
        ),
    ] = False
    windows: Annotated[
        bool, About("also check a checkout made with git's defaults on Windows", "windows")
    ] = False
    model: Annotated[str, About("the model whose budget applies", "model", "NAME")] = ""
    since: Annotated[
        str,
        About(
            "fail only on what is new or lost since a git revision, a stored JSON report, "
            "a folder, an archive or a published package",
            "since",
            "OLD",
            is_for_grading=True,
        ),
    ] = ""
    install: Annotated[
        tuple[str, ...],
        About("the project's own install commands, to be run", "install", "COMMAND", is_lines=True),
    ] = ()
    build: Annotated[str, About("a command to run before packing, in a copy of the project")] = ""

    # The names of the settings that options or arguments give, for this run alone.
    given: tuple[str, ...] = ()
    # Where `build` runs, if not in the rootdir.
    build_folder: str = ""
    # The file that holds the project's settings, or would: where an exemption is to be written.
    file: str = "pytest.ini"

    def overridden(self, given: Mapping[str, Any]) -> "Settings":
        """Return these settings, with those that options or arguments give in their place."""
        return self._replace(**given, given=tuple(name for name in given if given[name]))


class Setting(NamedTuple):
    """The declaration of one setting. `kind` is tuple, bool or str."""

    name: str
    kind: type
    about: About

    def argparse_keywords(self) -> dict[str, Any]:
        """Return the keywords with which argparse or pytest adds this setting's option."""
        about = self.about
        if self.kind is bool:
            return {"action": "store_true", "help": about.help}
        if self.kind is tuple:
            return {
                "action": "append",
                "metavar": about.metavar,
                "help": f"{about.help}; repeatable",
            }
        return {"metavar": about.metavar, "help": about.help}


SETTINGS = {
    name: Setting(name, type(Settings._field_defaults[name]), hint.__metadata__[0])
    for name, hint in get_type_hints(Settings, include_extras=True).items()
    if get_origin(hint) is Annotated
}
# The settings that have an option, by the option's name.
OPTIONS = {setting.about.option: setting for setting in SETTINGS.values() if setting.about.option}


def given_by_options(parsed: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Return the settings that the parsed options give, by name, without those left unset."""
    given = {}
    for option, setting in OPTIONS.items():
        value = parsed.get(prefix + option.replace("-", "_"))
        if value is not None and value is not False:
            given[setting.name] = setting.kind(value)
    return given
