"""What a move does to the paths that a repository's files and links spell out."""

import posixpath
import re
from urllib.parse import quote, unquote

from pytest_skills.base.edits import Move, ReplaceText
from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.repository import Repository

PAGES = (".md", ".mdx")
_WORD = re.compile(r"[\w.@+%~$/\\-]+")
# A slash or a variable at the start stands for a folder that the text does not spell out.
_PARTS = re.compile(r"((?:\$\w+)?/|@|)(.*?)((?<=[^./\\])\.+|)")
_CLIMB_IN_CODE = re.compile(r"""parents\[(\d+)\]|(\.parent\b|dirname\b|["']\.\.["'])""")


class NeedsAPerson(Exception):
    """A path in `file` would break, and cannot be rewritten for certain."""

    def __init__(self, file: str, *, leads_out: bool = False) -> None:
        super().__init__(file)
        self.file, self.leads_out = file, leads_out


class MovedPaths:
    def __init__(self, repository: Repository, move: Move, files: list[str]) -> None:
        self._disk, self._top, self._move = repository.disk, repository.top, move
        # The folders that the move takes something out of, and does not put it back into.
        self._left = [at for at in lineage(parent(move.source)) if not within(move.target, at)]
        skills = {parent(file) for file in repository.inventory.skill_files}
        # Several moves of one run can empty a folder, so every skill counts as gone from it.
        self._emptied = {
            folder
            for folder in self._left
            if all(
                any(at in skills and within(parent(at), folder) for at in lineage(file))
                for file in files
                if within(file, folder)
            )
        }
        self._names = {
            spelling
            for path in (move.source, *self._left)
            for spelling in (basename(path), quote(basename(path)))
        }
        shared = parent(self._left[-1] if self._left else move.source)
        self._tail = move.source[len(shared if self._left else self._top) + 1 :]

    def check_link(self, link: str) -> None:
        """Raises NeedsAPerson if the symbolic link would no longer lead to the same thing."""
        target = self._disk.link_target(link)
        now = join(parent(self._moved(link)), posixpath.relpath(target, parent(link)))
        if self._disk.exists(link) and (now != self._moved(target) or target in self._emptied):
            raise NeedsAPerson(link, leads_out=within(link, self._move.source))

    def edits(self, file: str, text: str) -> list[ReplaceText]:
        """The lines that must change with the move. Raises NeedsAPerson."""
        is_inside = within(file, self._move.source)
        if not (is_inside or any(name in text for name in self._names)):
            return []
        edits = []
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if is_inside and not file.endswith(PAGES) and self._computes_a_way_out(file, line):
                raise NeedsAPerson(file, leads_out=True)
            if not (is_inside or any(name in line for name in self._names)):
                continue
            name = basename(self._move.source)
            if name in line and not _WORD.fullmatch(name):
                raise NeedsAPerson(file)
            # The whole line is replaced, so that the edit fails once another move has changed it.
            if (new := _WORD.sub(lambda word: self._rewritten(file, word), line)) != line:
                edits.append(ReplaceText(file, number, line, new))
        return edits

    def _rewritten(self, file: str, word: re.Match[str]) -> str:
        parts = _PARTS.fullmatch(word[0])
        assert parts
        lead, written, full_stop = parts.groups()
        path = unquote(written).replace("\\", "/")
        before = word.string[max(0, word.start() - 3) : word.start()]
        # A bare word may be prose.
        if not (re.search(r"[./]", path) or before.endswith(("](", "]: "))) or path == ".":
            return word[0]
        bases = self._bases(file, path, is_rooted=lead == "/" and before[-1:] not in ("}", ">"))
        base = next((base for base in bases if self._disk.exists(join(base, path))), None)
        if base is None:
            self._check_unresolved(file, path)
            return word[0]
        target, new_base = join(base, path), self._moved(base)
        if base == parent(file):
            new_base = parent(self._moved(file))
        is_page = file.endswith(PAGES)
        if target in (self._emptied if is_page else self._left) and new_base == base:
            raise NeedsAPerson(file)
        real = self._disk.resolve(target)
        if within(real, self._move.source) and not within(target, self._move.source):
            raise NeedsAPerson(file)
        if join(new_base, path) == self._moved(target):
            return word[0]
        new = posixpath.relpath(self._moved(target), new_base)
        is_certain = base == parent(file) or path.startswith("..") or not new.startswith("..")
        # In `cd ..`, nothing says which folder the dots start from.
        is_certain &= bool(lead or path.strip("./") or before.endswith("]("))
        if not (is_page and is_certain) or "\\" in written or target in self._emptied:
            raise NeedsAPerson(file, leads_out=not within(target, self._move.source))
        new = quote(new) if "%" in written or " " in new else new
        start = "./" if path.startswith("./") and not new.startswith("..") else ""
        return f"{lead}{start}{new}{'/' * path.endswith('/')}{full_stop}"

    def _bases(self, file: str, path: str, *, is_rooted: bool) -> list[str]:
        """The folders from which the file may mean the path, the likeliest first."""
        above = [folder for folder in lineage(parent(file)) if within(folder, self._top)]
        if path.startswith(".."):
            return [above[0], *(at for at in above if self._disk.exists(f"{at}/{SKILL_FILE}"))]
        return above[::-1] if is_rooted else above

    def _check_unresolved(self, file: str, path: str) -> None:
        """A web address or a pattern may still mean what moves, or lead out of it."""
        if "/" in self._tail and re.search(rf"(^|/){re.escape(self._tail)}(/|$)", path):
            raise NeedsAPerson(file)
        target = join(parent(file), path)
        if not path.startswith("..") or not within(file, self._move.source):
            return
        if join(parent(self._moved(file)), path) == self._moved(target):
            return
        # A space or a wildcard cuts a name short, and an import leaves out the ending.
        is_cut_short = any(
            name.startswith(basename(target)) for name in self._disk.listing(parent(target))
        )
        if is_cut_short or not file.endswith(PAGES):
            raise NeedsAPerson(file, leads_out=True)

    def _computes_a_way_out(self, file: str, line: str) -> bool:
        """Whether code climbs, folder by folder, from its own file to above what moves."""
        steps = sum(int(index[:4] or 0) + 1 for index, _ in _CLIMB_IN_CODE.findall(line))
        from_folder = "__dirname" in line or "import.meta.dirname" in line
        starts_at_file = from_folder or re.search(r"__file__|import\.meta|\$0|BASH_SOURCE", line)
        depth = file.count("/") - self._move.source.count("/")
        return bool(starts_at_file) and steps > depth

    def _moved(self, path: str) -> str:
        source, target = self._move.source, self._move.target
        return target + path[len(source) :] if within(path, source) else path
