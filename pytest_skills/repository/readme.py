"""What the README, and the pages that it links to, tell users to do to get the skills."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice
from urllib.parse import unquote
from weakref import WeakKeyDictionary

from pytest_skills.base.paths import basename, join, parent
from pytest_skills.base.problem import Location
from pytest_skills.discovery.disk import Disk
from pytest_skills.installers import upload
from pytest_skills.installers.commands.address import parse_address
from pytest_skills.installers.commands.identity import Identity
from pytest_skills.installers.commands.ours import InstallCommand, commands_for
from pytest_skills.installers.commands.page import Passage, passages
from pytest_skills.installers.commands.spellings import MAYBE_COMMAND
from pytest_skills.repository.markdown import MAX_BRACKETS, MAX_CHARACTERS, MAX_LINES
from pytest_skills.repository.repository import Repository

__all__ = [
    "REMEDY",
    "WHY_UNREAD",
    "InstallCommand",
    "commands_on",
    "faulty_commands",
    "has_page_with",
    "identity_of",
    "install_commands",
    "pages_with",
    "says_to_upload",
    "unread_pages",
]

MAX_PAGES = 100
MAX_CHARACTERS_IN_ALL = 4 * MAX_CHARACTERS
WHY_UNREAD = (
    "in which an install command may have been missed, since only UTF-8 is read, and only up to "
    f"{MAX_CHARACTERS // 1024} KiB, {MAX_LINES:,} lines and {MAX_BRACKETS:,} brackets of a page, "
    f"and {MAX_PAGES} pages or {MAX_CHARACTERS_IN_ALL // 1024:,} KiB in all"
)
REMEDY = "name its routes in skills_routes"

_FOLDERS = ("", "/.github", "/docs")
_MARKDOWN = r"\.(?:md|mdx|markdown|mdown|mkd)"
_IS_MARKDOWN = re.compile(rf"{_MARKDOWN}$", re.IGNORECASE)
_README = re.compile(rf"readme(?:{_MARKDOWN}|\.(?:txt|rst|adoc|org))?", re.IGNORECASE)
# These tell of commands that once worked.
_HISTORY = re.compile(r"(?:change-?log|changes|history|news|release[-_]?(?:notes|s))\b", re.I)
# Most ways of installing have these words, whether we follow them or only name them.
_MAYBE_WAY = re.compile(
    rf"{MAYBE_COMMAND.pattern}|install|setup|git clone|add-(?:skill|plugin)|/skills"
)
_MAYBE_LINK = re.compile(r"""(?:\][(:]\s*+<?|href\s*=\s*["']?)([^\s"'<>()]+)""", re.IGNORECASE)


def install_commands(repository: Repository) -> list[InstallCommand]:
    """Those that fetch this repository. Of several that ask for the same, the first."""
    return [each for each in _readme_of(repository).commands if not each.fault]


def faulty_commands(repository: Repository) -> list[InstallCommand]:
    """Those that name this repository in a way that their installer cannot fetch."""
    return [each for each in _readme_of(repository).commands if each.fault]


def pages_with(repository: Repository, pattern: re.Pattern[str]) -> dict[str, list[Passage]]:
    """Return the passages of each README or linked page whose text matches, by absolute path.

    Only these pages are parsed, so the pattern should rule out as many as it can.
    """
    readme = _readme_of(repository)
    return {file: readme.passages(file) for file in readme.pages_with(pattern)}


def has_page_with(repository: Repository, pattern: re.Pattern[str]) -> bool:
    """Return whether the text of a README or of a linked page matches."""
    return any(_readme_of(repository).each_page_with(pattern))


def commands_on(repository: Repository, page: str) -> list[InstallCommand]:
    """Return the commands for this repository on one of the pages that `pages_with` gives."""
    return _readme_of(repository).commands_on(page)


def identity_of(repository: Repository) -> Identity:
    """Return the names by which a command may refer to this repository."""
    return _readme_of(repository).identity


def says_to_upload(repository: Repository) -> bool:
    return _readme_of(repository).says_to_upload()


def unread_pages(repository: Repository) -> list[str]:
    """The absolute paths of pages in which a command may have been missed: see `WHY_UNREAD`."""
    return _readme_of(repository).unread()


class _Readme:
    """A page is parsed only if a search of its text says that it may matter."""

    def __init__(self, disk: Disk, top: str) -> None:
        self._disk = disk
        self._top = top
        self.identity = Identity(disk, top)
        self._files = [file for folder in _FOLDERS for file in self._readmes_in(top + folder)]
        self._texts: dict[str, str] = {}
        self._passages: dict[str, list[Passage]] = {}
        self._commands: dict[str, list[InstallCommand]] = {}
        self._matches: dict[tuple[re.Pattern[str], str], bool] = {}

    @cached_property
    def commands(self) -> list[InstallCommand]:
        first: dict[object, InstallCommand] = {}
        for file in self.pages_with(MAYBE_COMMAND):
            for command in self.commands_on(file):
                first.setdefault(command._replace(at=Location(), text="", written=()), command)
        return list(first.values())

    def commands_on(self, file: str) -> list[InstallCommand]:
        if file not in self._commands:
            self._commands[file] = commands_for(self.identity, file, self.passages(file))
        return self._commands[file]

    def each_page_with(self, words: re.Pattern[str]) -> Iterator[str]:
        return (f for f in self._candidates if self._has(words, f) and self._is_linked(f))

    def pages_with(self, words: re.Pattern[str]) -> list[str]:
        pages = list(islice(self.each_page_with(words), MAX_PAGES))
        totals = accumulate(len(_within_limits(self._text(page))) for page in pages)
        return pages[: sum(total <= MAX_CHARACTERS_IN_ALL for total in totals)]

    def passages(self, file: str) -> list[Passage]:
        if file not in self._passages:
            text = _within_limits(self._text(file))
            plain = [Passage("prose", 1, text), Passage("block", 1, text)]
            self._passages[file] = passages(text) if _IS_MARKDOWN.search(file) else plain
        return self._passages[file]

    def says_to_upload(self) -> bool:
        files = (file for file in self._files if upload.may_say_to_upload(self._text(file)))
        return any(upload.says_to_upload(self.passages(file)) for file in files)

    def unread(self) -> list[str]:
        parsed = self.pages_with(MAYBE_COMMAND)
        found = (file for file in self._candidates if self._hides_something(file, file in parsed))
        return [file for file in found if self._is_linked(file)]

    def _hides_something(self, file: str, is_parsed: bool) -> bool:
        text = self._text(file)
        if "\0" in text or self._disk.content(file) is None:
            return True
        rest = text[len(_within_limits(text)) :]
        if file in self._files and any(self._pages(file, _MAYBE_LINK.findall(rest))):
            return True
        return bool(_MAYBE_WAY.search(rest) or (not is_parsed and self._has(MAYBE_COMMAND, file)))

    @cached_property
    def _candidates(self) -> list[str]:
        """The READMEs, and each page that one seems to link to."""
        linked = (
            page
            for file in self._files
            for page in self._pages(file, _MAYBE_LINK.findall(self._text(file)))
        )
        return list(dict.fromkeys([*self._files, *linked]))

    def _is_linked(self, file: str) -> bool:
        return file in self._files or file in self._linked

    @cached_property
    def _linked(self) -> set[str]:
        found: set[str] = set()
        for file in self._files:
            targets = [each.text for each in self.passages(file) if each.kind == "link"]
            found.update(self._pages(file, targets, must_be_ours=True))
        return found

    def _pages(self, file: str, targets: list[str], *, must_be_ours: bool = False) -> Iterator[str]:
        for target in dict.fromkeys(re.split(r"[#?]", each)[0] for each in targets):
            if "://" not in target:
                base = self._top if target.startswith("/") else parent(file)
                yield from self._pages_at(join(base, unquote(target).lstrip("/")) if target else "")
            elif (address := parse_address(target)) and address.page in ("blob", "tree"):
                pages = self._pages_at(join(self._top, address.path))
                if pages and (not must_be_ours or self.identity.is_named_by(address)):
                    yield from pages

    def _pages_at(self, path: str) -> list[str]:
        if not self._disk.holds(path) or _HISTORY.match(basename(path)):
            return []
        is_page = _IS_MARKDOWN.search(path) and self._disk.is_file(path)
        return [self._disk.resolve(path)] if is_page else self._readmes_in(path)

    def _readmes_in(self, folder: str) -> list[str]:
        files = (f"{folder}/{n}" for n in self._disk.listing(folder) if _README.fullmatch(n))
        return [self._disk.resolve(file) for file in files if self._disk.is_file(file)]

    def _text(self, file: str) -> str:
        if file not in self._texts:
            text = (self._disk.text(file) or "").removeprefix("\ufeff")
            self._texts[file] = text.replace("\r\n", "\n").replace("\r", "\n")
        return self._texts[file]

    def _has(self, words: re.Pattern[str], file: str) -> bool:
        if (words, file) not in self._matches:
            self._matches[words, file] = bool(words.search(self._text(file)))
        return self._matches[words, file]


_READMES: WeakKeyDictionary[Repository, _Readme] = WeakKeyDictionary()


def _readme_of(repository: Repository) -> _Readme:
    if repository not in _READMES:
        _READMES[repository] = _Readme(repository.disk, repository.top)
    return _READMES[repository]


def _within_limits(text: str) -> str:
    """It ends with a whole line, since half of a command would ask for something else."""
    kept = text[:MAX_CHARACTERS]
    for mark, limit in (("\n", MAX_LINES), ("[", MAX_BRACKETS)):
        if kept.count(mark) > limit:
            kept = mark.join(kept.split(mark, limit)[:limit])
    return text if kept == text else kept[: kept.rfind("\n") + 1]
