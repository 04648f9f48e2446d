"""Read a website's index of skills, and tell which of its entries `skills add` would drop."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pytest_skills.base import limits
from pytest_skills.base.edits import Edit, Key, SetKey
from pytest_skills.base.key_lines import key_lines
from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.discovery.disk import Disk, Unreadable
from pytest_skills.discovery.settings import dig, is_strings, parse_json, table
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.web_index import INDEX_FILES

SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"
_NAME = re.compile(r"(?=.{1,64}\Z)[a-z0-9]+(-[a-z0-9]+)*")
_DIGEST = re.compile(r"sha256:[a-f0-9]{64}")
_DESCRIPTION_LENGTH = 1024


@dataclass(eq=False)
class Index:
    # The folder that is served as the site's root.
    site: str
    file: str
    shown: str
    # It has no `$schema`, so its entries list files and have no address.
    is_legacy: bool = False
    entries: list["Entry"] = field(default_factory=list)
    # Why none of its entries is read.
    problem: Problem | None = None
    lines: dict[Key, int] = field(default_factory=dict)

    @property
    def folder(self) -> str:
        return parent(self.file)

    def problem_at(
        self, key: Key, cause: str, fix: str, code: str = "bad-config", value: object = None
    ) -> Problem:
        """Return a problem on the line of `key`. A `value` for that key mends it."""
        keys = (key[:length] for length in range(len(key), 0, -1))
        line = next((self.lines[known] for known in keys if known in self.lines), 1)
        edits: tuple[Edit, ...] = () if value is None else (SetKey(self.file, key, value),)
        at = Location(self.file, line, key)
        return Problem(code, f"{self.shown}:{line} {cause}", fix, at=at, edits=edits)


@dataclass(eq=False)
class Entry:
    index: Index
    number: int
    fields: dict[str, Any]

    @property
    def name(self) -> str:
        return self.text("name")

    @property
    def label(self) -> str:
        """Return what tells it from the site's other entries, in words."""
        name = f' ("{self.name[:100]}")' if self.name else ""
        return f"entry {self.number + 1}{name} of {self.index.shown}"

    @property
    def is_archive(self) -> bool:
        return not self.index.is_legacy and self.text("type") == "archive"

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return value if isinstance(value, str) else ""

    def problem(
        self, key: str, cause: str, fix: str, code: str = "bad-config", value: object = None
    ) -> Problem:
        return self.index.problem_at(("skills", self.number, key), cause, fix, code, value)

    def why_invalid(self, digest: str | None = None) -> Problem | None:
        """Return why the entry is dropped unread. `digest` is that of its file, if known."""
        if not _NAME.fullmatch(self.name):
            fix = "use at most 64 lower-case letters and digits, with single hyphens between them"
            return self.problem("name", "gives an entry no valid name", fix)
        gives, description = f'gives "{self.name}"', self.text("description")
        if not description:
            return self.problem("description", f"{gives} no description", "add one to the entry")
        if self.index.is_legacy:
            return self._why_files_are_invalid()
        # JavaScript counts UTF-16 units.
        if len(description.encode("utf-16-le", "surrogatepass")) > 2 * _DESCRIPTION_LENGTH:
            cause = f"{gives} a description of over {_DESCRIPTION_LENGTH:,} characters"
            return self.problem("description", cause, "shorten it in the index")
        if self.text("type") not in ("skill-md", "archive"):
            fix = f'write "skill-md" for a lone {SKILL_FILE}, or "archive" for a zip or tar.gz file'
            kind = "skill-md" if self.text("url").endswith(f"/{SKILL_FILE}") else None
            cause = f'{gives} neither the type "skill-md" nor "archive"'
            return self.problem("type", cause, fix, value=kind)
        if not self.text("url"):
            return self.problem("url", f'{gives} no "url"', "add the address of its file")
        return None if _DIGEST.fullmatch(self.text("digest")) else self._bad_digest(digest)

    def _bad_digest(self, digest: str | None) -> Problem:
        given = self.text("digest")
        cause = (
            f'gives "{self.name}" no "digest" of the form "sha256:" and 64 lower-case hex digits'
        )
        if _DIGEST.fullmatch(f"sha256:{given}"):
            cause = f'gives "{self.name}" a digest without "sha256:"'
            digest = digest or f"sha256:{given}"
        fix = f'set "digest" to "{digest or "sha256:"}"'
        fix += "" if digest else " followed by the SHA-256 of its file"
        return self.problem("digest", cause, fix, value=digest)

    def _why_files_are_invalid(self) -> Problem | None:
        files: Any = self.fields.get("files")
        if not is_strings(files) or SKILL_FILE.lower() not in map(str.lower, files):
            cause = f'gives "{self.name}" no list of "files" with {SKILL_FILE} in it'
            fix = f"list {SKILL_FILE} and the skill's other files there"
            if "url" in self.fields:
                cause += ', which an index without "$schema" needs'
                fix = f'set "$schema" to "{SCHEMA}", and give each entry a type and a digest'
            return self.problem("files", cause, fix)
        if any(not f or f.startswith(("/", "\\")) or ".." in f or "\0" in f for f in files):
            cause = f'gives "{self.name}" a file whose path is empty, absolute or has ".." in it'
            return self.problem("files", cause, "list only paths inside the skill's folder")
        return None


def read_indexes(disk: Disk, site: str, show: Callable[[str], str]) -> list[Index]:
    """Return the indexes of the site in that folder, in the order in which they are tried."""
    files = (f"{site}/{name}" for name in INDEX_FILES)
    return [_read(disk, Index(site, file, show(file))) for file in files if disk.is_file(file)]


def _read(disk: Disk, index: Index) -> Index:
    try:
        text = disk.read(index.file).decode("utf-8-sig", "replace")
        document = parse_json(text, index.shown)
    except Unreadable as error:
        fix = "make it readable, and smaller than that limit"
        index.problem = index.problem_at((), str(error), fix, "could-not-check")
    except Rejected as rejected:
        line = getattr(rejected.__context__, "lineno", 1)
        index.problem = rejected.problem._replace(at=Location(index.file, line))
    else:
        index.lines = key_lines(text)
        index.problem = _take_entries(index, document)
    return index


def _take_entries(index: Index, document: Any) -> Problem | None:
    """Fill in the entries, and return why the whole index is passed over, if it is."""
    listed = dig(document, "skills")
    if not isinstance(listed, list):
        return index.problem_at(("skills",), 'has no list of "skills"', "list the skills there")
    if len(listed) > limits.CATALOG_ENTRIES:
        cause = f"passes the limit of {limits.CATALOG_ENTRIES:,} entries"
        return index.problem_at(("skills",), cause, "list fewer skills", "could-not-check")
    index.is_legacy = "$schema" not in document
    index.entries = [Entry(index, number, table(entry)) for number, entry in enumerate(listed)]
    if index.is_legacy:
        problem = next(filter(None, (entry.why_invalid() for entry in index.entries)), None)
        return problem and problem._replace(cause=f"{problem.cause}, so the whole index is ignored")
    # An index that lists nothing loses nothing, whatever its schema.
    if document["$schema"] == SCHEMA or not listed:
        return None
    cause = 'has a "$schema" that the installer does not know, so the whole index is ignored'
    has_addresses = all(entry.text("url") for entry in index.entries)
    fix = f'set it to "{SCHEMA}"' + ("" if has_addresses else ', and give each entry a "url"')
    return index.problem_at(("$schema",), cause, fix, value=SCHEMA if has_addresses else None)
