"""Names the README's ways of installing that no route follows. Nothing is run."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from pytest_skills.base.paths import basename, lineage
from pytest_skills.base.problem import Location
from pytest_skills.installers.commands import own
from pytest_skills.installers.commands.address import parse_address
from pytest_skills.installers.commands.described import MAYBE_DESCRIBED, described_ways
from pytest_skills.installers.commands.foreign import MAYBE_FOREIGN, foreign_install
from pytest_skills.installers.commands.lines import Line, lines_for_users
from pytest_skills.installers.commands.page import Passage
from pytest_skills.installers.commands.spellings import MAYBE_COMMAND, Spelled, understand
from pytest_skills.repository import readme
from pytest_skills.repository.programs import programs_of
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.repository.unfollowed import Kind, Unfollowed
from pytest_skills.routes.delivery import Claim, Delivery, Route
from pytest_skills.routes.web_index import WebIndexRoute
from pytest_skills.settings.pasting import how_to_set

_BY_HAND = "try it by hand"
_WHY: dict[Kind, tuple[str, str]] = {
    "own-command": ("it is the project's own command, and nothing in a README is run", _BY_HAND),
    "script": ("it runs an install script, and nothing in a README is run", _BY_HAND),
    "installer": ("we do not simulate that installer", _BY_HAND),
    "slash-command": ("we do not know that slash command", "try it by hand in that agent"),
    "web-address": ("it installs from a web address, which we do not fetch", _BY_HAND),
    "local-folder": ("it installs from a folder on the reader's machine", _BY_HAND),
    "catalog": ("it installs from a catalog that is not in this repository", _BY_HAND),
    "prompt": ("it asks an agent to do the installing", _BY_HAND),
    "manual": ("its steps are given in prose", "give them as shell lines, or try them by hand"),
    "settings": ("it enables a plugin in the reader's own settings", _BY_HAND),
    "pinned": (
        "it is pinned to another branch, tag or commit",
        "run the check in a checkout of that version",
    ),
    "other-name": (
        "it names a repository that no git remote or manifest gives as this one",
        "if that is this repository, add the address as a git remote or correct the command",
    ),
}
_FOR_CONTRIBUTORS = re.compile(r"contribut|develop|releas|agents\.md|claude\.md", re.IGNORECASE)
_LOCAL = re.compile(r"\.{1,2}(?:/|$)|[~/$]|[A-Za-z]:|path/to")
_GIT_HOST = re.compile(r"github|gitlab|bitbucket|codeberg|gitee|\.git\b")
_PARTS = re.compile(r"&&|\|\||;")
_STARTER = re.compile(r"^(?:\w+=\S* +)*(?:(?:ba)?sh +)?(?:\./)?")
_COMMON_NAME = re.compile(r"(?:(?:agent|claude|ai)-)?(?:skills?|plugins?)|cli")


class OtherWaysRoute(Route):
    def deliveries(self) -> Iterable[Delivery]:
        return ()

    def claims(self, skill: FoundSkill) -> Iterable[Claim]:
        return ()

    def unfollowed(self) -> Iterable[Unfollowed]:
        alike: dict[str, list[Unfollowed]] = {}
        # A sentence often only mentions a command that a block gives.
        for file, line, is_followed in sorted(self._lines(), key=lambda found: found[1].is_inline):
            if not is_followed and (way := self._way(file, line)):
                alike.setdefault(_sameness(way), []).append(way)
        ways = [*map(_first_of, alike.values()), *self._described()]
        if not self.context.contents.skills:
            # The project's own command may make its skills.
            ways = [way for way in ways if way.kind in ("own-command", "script")]
        return sorted(ways, key=lambda way: (len(str(way.at.file)), way.at.file, way.at.line))

    def _described(self) -> Iterator[Unfollowed]:
        seen = set()
        for file, passages in self._pages(re.compile(MAYBE_DESCRIBED)):
            for kind, line, text in described_ways(passages, self._is_ours):
                if text not in seen:
                    seen.add(text)
                    yield Unfollowed(text, Location(file, line), *_WHY[kind], kind)

    def _is_ours(self, name: str) -> bool:
        address = parse_address(name.replace("raw.githubusercontent.com", "github.com"))
        identity = readme.identity_of(self.repository)
        return identity.is_named_by(address) if address else name in self._names

    def _pages(self, wanted: re.Pattern[str]) -> Iterator[tuple[str, list[Passage]]]:
        """Yield each page for users that matches, with its passages."""
        folders = {skill.folder for skill in self.context.contents.skills} - {self.repository.top}
        for file, passages in readme.pages_with(self.repository, wanted).items():
            name = basename(file)
            # A skill's own pages tell an agent how to install other things.
            is_a_skills = not folders.isdisjoint(lineage(file)) and name != "README.md"
            if not (is_a_skills or name == "SKILL.md" or _FOR_CONTRIBUTORS.match(name)):
                yield file, passages

    def _lines(self) -> Iterator[tuple[str, Line, bool]]:
        """Yield each command that may install, with its page and whether a route follows it."""
        patterns = [MAYBE_COMMAND.pattern, MAYBE_FOREIGN, own.MAYBE_SCRIPT]
        if programs := "|".join(map(re.escape, sorted(self._programs))):
            patterns.append(rf"(?:{programs})\b.{{0,60}}(?:install|setup|init|skill)")
            patterns.append(rf"(?:x|run) (?:-\S+ )?(?:{programs})\b")
        wanted = re.compile("|".join(patterns))
        for file, passages in self._pages(wanted):
            followed = {(c.at.line, c.text) for c in readme.commands_on(self.repository, file)}
            for line in lines_for_users(passages, wanted):
                yield file, line, (line.command.line, line.command.text) in followed

    def _way(self, file: str, line: Line) -> Unfollowed | None:
        words, text = line.command.words, line.command.text
        if own.installs_nothing(words):
            return None
        kind: Kind | None
        setting = ""
        if spelled := understand(words, "claude"):
            kind = self._kind_of_known(spelled)
        elif own.is_own_install(line, self._programs):
            kind, setting = "own-command", text
        elif script := own.script_in(line, self._read, self._project_names):
            kind, text, setting = "script", script.text, script.in_clone
        else:
            kind = self._kind_of_unknown(words)
        if kind is None or (setting and self._is_run(setting)):
            return None
        reason, remedy = _WHY[kind]
        remedy = self._setting_to_paste(setting) if setting else remedy
        return Unfollowed(text, Location(file, line.command.line), reason, remedy, kind)

    def _is_run(self, command: str) -> bool:
        """Return whether `skills_install` has the command, whatever starts its program."""
        given = (part for text in self.context.options.install for part in _PARTS.split(text))
        return any(self._plain(part) == self._plain(command) for part in given)

    def _plain(self, command: str) -> list[str]:
        from pytest_skills.artifacts.programs import as_installed

        calls = (as_installed(command, package) for package in self.context.contents.packages)
        return _STARTER.sub("", next(filter(None, calls), command).strip()).split()

    def _kind_of_known(self, spelled: Spelled) -> Kind | None:
        """Return why a command of an installer that we simulate is not followed."""
        identity, address = readme.identity_of(self.repository), spelled.address
        if spelled.source is None:
            market = spelled.request.marketplace
            is_ours = not self._names.isdisjoint(spelled.request.plugins)
            return "catalog" if is_ours and market not in identity.catalog_names else None
        if address and identity.is_named_by(address):
            return None if identity.is_default_branch(address.ref) else "pinned"
        return self._kind_of_source(spelled.source)

    def _kind_of_source(self, source: str) -> Kind | None:
        if _LOCAL.match(source):
            return "local-folder"
        if source.startswith("http") and not _GIT_HOST.search(source):
            return None if self._has_web_index else "web-address"
        address = parse_address(source)
        if address is None:
            return None
        name = basename(address.repository)
        is_namesake = name in self._project_names and not _COMMON_NAME.fullmatch(name)
        return "other-name" if is_namesake or not self._is_named else None

    def _kind_of_unknown(self, words: list[str]) -> Kind | None:
        install = foreign_install(words)
        if install is None or "--list" in words or "-l" in words:
            return None
        program, sources = install
        if program.startswith("/") and program[1:] in self._names:
            return None  # It calls one of the repository's skills.
        kind: Kind = "slash-command" if program.startswith("/") else "installer"
        identity = readme.identity_of(self.repository)
        address = parse_address(sources[0].removeprefix("@")) if sources else None
        if address and identity.is_named_by(address):
            return "web-address" if program == "skills" else kind
        steps = {step for source in sources for step in re.split(r"[/@:#]", source.lower())}
        if any(not _COMMON_NAME.fullmatch(step) for step in steps & self._names):
            return kind if program != "skills" else self._kind_of_source(sources[0]) or kind
        by_source = self._kind_of_source(sources[0]) if sources else None
        return kind if by_source and program != "skills" else by_source

    def _setting_to_paste(self, command: str) -> str:
        settings = self.context.options.settings
        return f"to have it run, {how_to_set('install', [command], command, settings)}"

    def _read(self, path: str) -> str | None:
        return self.repository.disk.text(f"{self.repository.top}/{path}")

    @cached_property
    def _programs(self) -> set[str]:
        return programs_of(self.repository)

    @cached_property
    def _project_names(self) -> set[str]:
        addresses = readme.identity_of(self.repository).addresses
        return {basename(name).lower() for name in (*addresses, *self._programs)}

    @cached_property
    def _names(self) -> set[str]:
        """Return every name under which another's catalog or registry may list our skills."""
        contents = self.context.contents
        plugins = (plugin for found in contents.plugins.by_system.values() for plugin in found)
        return {
            *self._project_names,
            *(plugin.name for plugin in plugins),
            *(basename(skill.folder) for skill in contents.skills if not skill.passed_over),
        }

    @cached_property
    def _is_named(self) -> bool:
        """Return whether any command in the README names this repository."""
        identity = readme.identity_of(self.repository)
        wanted = re.compile(f"{MAYBE_COMMAND.pattern}|{MAYBE_FOREIGN}|git clone|curl |pi install")
        addresses = (
            parse_address(word.removeprefix("git:"))
            for passages in readme.pages_with(self.repository, wanted).values()
            for line in lines_for_users(passages, wanted)
            for word in line.command.words
        )
        return any(address and identity.is_named_by(address) for address in addresses)

    @cached_property
    def _has_web_index(self) -> bool:
        return bool(list(WebIndexRoute(self.context).deliveries()))


def _sameness(way: Unfollowed) -> str:
    """Return what one way's spellings share, whatever their runner and options."""
    if way.kind == "own-command":
        return " ".join(own.started(way.text.split())).split(" -")[0]
    if way.kind == "script" and "://" in way.text:
        return way.text.partition("|")[0]
    script = re.search(r"[\w-]+\.\w+(?= |$)", way.text)
    return script[0] if script and way.kind == "script" else way.text


def _first_of(ways: list[Unfollowed]) -> Unfollowed:
    """Return the first, with the lines of its page that give it in another form."""
    first = ways[0]
    variants = (way for way in ways if way.text != first.text and way.at.file == first.at.file)
    lines = ", ".join(dict.fromkeys(str(way.at.line) for way in variants))
    note = f"it is given in another form at line{'s' * (',' in lines)} {lines}; " if lines else ""
    return first._replace(remedy=note + first.remedy)
