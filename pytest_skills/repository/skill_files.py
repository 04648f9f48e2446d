"""Which files in a skill's folder the skill needs: those that its pages name, and their imports."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple
from urllib.parse import quote

from pytest_skills.base.paths import basename, parent
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import COMMON_PAGES, SKILL_FILE
from pytest_skills.repository.imports import imported_by, may_be_script, module_files
from pytest_skills.repository.markdown import MAX_CHARACTERS
from pytest_skills.repository.mentions import Mention
from pytest_skills.repository.references import companions

# In prose, these names mean the reader's own files.
_EVERYONES = re.compile(
    rf"\..*|({COMMON_PAGES})\.md|(package(-lock)?|tsconfig)\.json"
    r"|pyproject\.toml|requirements\.txt|__init__\.py|[^.]*",
    re.IGNORECASE,
)
# What may lead up to a path in the skill: nothing, ./ or a variable. Its own folder may too.
_LEAD = re.compile(r"(?:^|[^\w/.-]|(?<![\w.])\./|[}>]/|\$\w+\"?/)\Z")
# After these, even a name that anyone's file may have is the skill's.
_SURE_LEAD = re.compile(r"(?:\]\(<?|\]: +|(?<![\w.])\./|[}>]/|\$\w+\"?/| -r +)\Z")
_FILE_END = re.compile(r"(?![\w/-]|\.\w)")
# A folder is named by itself, or with a pattern or a placeholder for its files.
_FOLDER_END = re.compile(r"(?![\w-]|\.\w)|[\w-]*[*{<$]")
_MODULE = re.compile(r"(?:\s-m +|^\s*(?:from|import) +)(\w+(?:\.\w+)*)", re.MULTILINE)
_MAX_MENTIONS = 200


class Use(NamedTuple):
    """Where a skill shows that it needs a file."""

    # The page or script, relative to the skill's folder.
    file: str
    line: int
    how: Literal["refers to it", "refers to its folder", "imports it"] = "refers to it"
    is_in_passing: bool = False


class SkillFiles:
    def __init__(self, disk: Disk, folder: str) -> None:
        self.disk, self.folder = disk, folder

    @cached_property
    def names(self) -> list[str]:
        """Return the path of each file but the SKILL.md, relative to the skill's folder."""
        disk, folder = self.disk, self.folder
        return [name for name in companions(disk, folder) if disk.is_file(f"{folder}/{name}")]

    @property
    def folders(self) -> set[str]:
        return {name.partition("/")[0] for name in self.names if "/" in name}

    @cached_property
    def pages(self) -> dict[str, str]:
        """Return the text of the SKILL.md, and of each page that it leads to."""
        pages, waiting = {}, [SKILL_FILE]
        unseen = [name for name in self.names if name.endswith(".md")]
        for page in waiting:
            pages[page] = text = self.text(page)[:MAX_CHARACTERS]
            named = {name for name in unseen if any(self._on_page(page, text, name))}
            waiting += sorted(named)
            unseen = [name for name in unseen if name not in named]
        return pages

    def text(self, name: str) -> str:
        return self.disk.text(f"{self.folder}/{name}") or ""

    def mentions(self, name: str) -> Iterator[tuple[str, Mention]]:
        """Yield each place at which a page names the file, with that page."""
        for page, text in self.pages.items():
            yield from ((page, mention) for mention in self._on_page(page, text, name))

    def uses(self, names: Collection[str]) -> dict[str, Use]:
        """Return where the skill needs each of these files, leaving out those that it does not."""
        found = {name: self._naming(name) for name in names}
        if any(use is None for use in found.values()):
            imported = self._imported
            found = {
                name: use or imported.get(name) or self._naming_a_folder(name)
                for name, use in found.items()
            }
        return {name: use for name, use in found.items() if use}

    def _naming(self, name: str) -> Use | None:
        uses = (
            Use(page, mention.line, is_in_passing=mention.is_in_passing)
            for page, mention in self.mentions(name)
        )
        return _plainest(uses) or self._modules.get(name)

    def _naming_a_folder(self, name: str) -> Use | None:
        steps = name.split("/")[:-1]
        folders = ["/".join(steps[:length]) + "/" for length in range(len(steps), 0, -1)]
        return _plainest(
            Use(page, mention.line, "refers to its folder", mention.is_in_passing)
            for folder in folders
            for page, text in self.pages.items()
            for mention in self._spelled(text, folder, _FOLDER_END, _LEAD)
        )

    @cached_property
    def _modules(self) -> dict[str, Use]:
        """Return the files that the Python modules which the pages name would be."""
        modules: dict[str, Use] = {}
        for page, text in self.pages.items():
            for found in islice(_MODULE.finditer(text), _MAX_MENTIONS):
                use = Use(page, text.count("\n", 0, found.end()) + 1)
                main = f"{found[1].replace('.', '/')}/__main__.py"
                for file in (*module_files(found[1]), main):
                    modules.setdefault(file, use)
        return modules

    @cached_property
    def _imported(self) -> dict[str, Use]:
        """Return every path that the scripts which the skill names may import, however deeply."""
        scripts = {name for name in self.names if may_be_script(name)}
        waiting = sorted(name for name in scripts if self._naming(name))
        scripts -= set(waiting)
        imported: dict[str, Use] = {}
        for script in waiting:
            for path, line in imported_by(script, self.text(script)):
                imported.setdefault(path, Use(script, line, "imports it"))
                if path in scripts:
                    scripts.remove(path)
                    waiting.append(path)
        return imported

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        namesakes: dict[str, list[str]] = {}
        for name in self.names:
            namesakes.setdefault(basename(name), []).append(name)
        return namesakes

    def _on_page(self, page: str, text: str, name: str) -> Iterator[Mention]:
        own = basename(name)
        if own not in text and (own.isascii() and " " not in own):
            return
        spellings = [name, posixpath.relpath(name, parent(page) or ".")]
        if set(self._namesakes.get(own, ())) <= {name} and not _EVERYONES.fullmatch(own):
            spellings.append(own)
        for spelling in dict.fromkeys([*spellings, *map(quote, spellings)]):
            is_anyones = "/" not in spelling and _EVERYONES.fullmatch(spelling)
            yield from self._spelled(text, spelling, _FILE_END, _SURE_LEAD if is_anyones else _LEAD)

    def _spelled(
        self, text: str, spelling: str, end: re.Pattern[str], lead: re.Pattern[str]
    ) -> Iterator[Mention]:
        start = -1
        for _ in range(_MAX_MENTIONS):
            if (start := text.find(spelling, start + 1)) < 0:
                return
            before = text[max(0, start - 80) : start]
            # Only a variable makes a usual lead longer than three characters.
            is_long = "$" in before or lead is _SURE_LEAD
            is_led = lead.search(before, 0 if is_long else len(before) - 3) or before.endswith(
                f"{basename(self.folder)}/"
            )
            if is_led and end.match(text, start + len(spelling)):
                yield Mention(text, start, start + len(spelling))


def _plainest(uses: Iterator[Use]) -> Use | None:
    """Return the first use that is more than a mention in passing, or else the first of all."""
    first = None
    for use in uses:
        if not use.is_in_passing:
            return use
        first = first or use
    return first
