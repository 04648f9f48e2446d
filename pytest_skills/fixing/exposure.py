"""The proof that no file which git ignores becomes tracked or packed."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from pytest_skills.base import git
from pytest_skills.base.edits import SetKey, paths_of
from pytest_skills.base.paths import basename, lineage, parent, posix, within
from pytest_skills.base.patterns import covers
from pytest_skills.base.records import Finding
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.fixing.checked import Checked
from pytest_skills.fixing.contents import Fingerprint, has_content
from pytest_skills.fixing.draft import Draft
from pytest_skills.fixing.harm import Harm
from pytest_skills.fixing.listing import committed_files, ignored_files

# Well within the length of a command line on every system.
_PATHS_PER_CALL = 100
# Hatchling leaves these out even of a folder that is included by force.
_NEVER_IN_A_WHEEL = frozenset({"__pycache__", ".venv", ".pytest_cache", ".DS_Store"})


class IgnoredFiles:
    """What git ignores in the repository at `top`. Make it before `draft` is edited."""

    def __init__(self, top: Path, folder: Path, draft: Draft) -> None:
        """`folder` is the one that is checked, from which findings spell their paths."""
        self._top, self._folder, self._draft = top, folder, draft
        self._files = ignored_files(top)
        self._committed_at_first = committed_files(draft.top)
        # The copy lacks environments, caches and large folders, which only the rules can speak for.
        self._not_copied = sorted(set(self._outermost_not_copied()))
        self._hidden_at_first = self._hidden_by_rules()

    def exposed(self, before: Checked, after: Checked, mended: list[Finding]) -> Iterator[Harm]:
        """`mended` are all the findings whose edits the draft holds."""
        lost = set(self._lost_files(mended))
        committed = committed_files(self._draft.top)
        origins = self._draft.origins()
        private = self._files - lost
        for path in sorted(committed - self._committed_at_first):
            if (origin := origins.get(path, path)) in private:
                yield _harm("have git track", origin)
        if any(each.path.name == ".gitignore" for each in self._draft.replacements()):
            for path in sorted(self._hidden_at_first - self._hidden_by_rules()):
                yield _harm("have git track", path.removeprefix("./"))
        public = {path for path in committed if origins.get(path, path) not in self._files}
        public_by_size = _by_size(self._draft.top, public)
        for name, fingerprint in _newly_packed(before, after):
            source = self._ignored_source(name, fingerprint, public_by_size)
            if source in private:
                yield _harm("publish", source)
        for path in (*self._named_but_not_copied(before, after), *self._forced(mended, private)):
            yield _harm("publish", path)

    def _forced(self, mended: list[Finding], private: set[str]) -> Iterator[str]:
        """A check builds the wheel from the sdist, but one built from the tree gets these too."""
        edits = (edit for each in mended for edit in each.edits if isinstance(edit, SetKey))
        sources = {
            os.path.normpath(Path(edit.file).parent / str(edit.key[-1]))
            for edit in edits
            if edit.key[-2:-1] == ("force-include",)
        }
        for source in map(Path, sorted(sources)):
            top = self._draft.top if source.is_relative_to(self._draft.top) else self._top
            folder = posix(os.path.relpath(source, top))
            for path in sorted(each for each in private if within(each, folder)):
                if _NEVER_IN_A_WHEEL.isdisjoint(path.split("/")):
                    yield path

    def _lost_files(self, mended: list[Finding]) -> Iterator[str]:
        for finding in mended:
            edited = (path for edit in finding.edits for path in paths_of(edit).values())
            # An ignored skill is lost by accident only if the fault is in the rule itself.
            if finding.about or ".gitignore" in map(basename, edited):
                path = self._folder / (finding.about or f"{finding.path}/{SKILL_FILE}")
                yield posix(os.path.relpath(os.path.realpath(path), self._top))

    def _ignored_source(
        self, name: str, fingerprint: Fingerprint, public_by_size: dict[int, list[str]]
    ) -> str:
        """The ignored file that an artifact holds as `name`, or "" if it came from elsewhere.

        Packers rename folders and follow links, so the content decides, and then the path.
        """
        ignored, public = (
            [
                path
                for path in sizes.get(fingerprint.size, ())
                if has_content(top / path, fingerprint)
            ]
            for top, sizes in ((self._top, self._by_size), (self._draft.top, public_by_size))
        )
        if not (ignored or public):
            # An edit or a build has changed it.
            return min((p for p in self._files if f"/{p}".endswith(f"/{name}")), default="")
        likeliest = max(ignored, key=lambda path: _shared_ending(path, name), default="")
        # An empty file that a build makes has nothing to do with any other.
        rivals = [_shared_ending(path, name) for path in public] + [
            0 if fingerprint.size == 0 else -1
        ]
        return likeliest if _shared_ending(likeliest, name) > max(rivals) else ""

    @cached_property
    def _by_size(self) -> dict[int, list[str]]:
        return _by_size(self._top, self._files)

    def _named_but_not_copied(self, before: Checked, after: Checked) -> Iterator[str]:
        """npm packs whatever a new entry of "files" covers, unless a folder ignores itself."""
        named = {
            package.folder.relative_to(before.top): package.named_paths
            for package in before.packages
        }
        for package in (each for each in after.packages if each.ecosystem == "npm"):
            folder = package.folder.relative_to(after.top)
            new = set(package.named_paths) - set(named.get(folder, ()))
            for path in (each for each in self._not_copied if Path(each).is_relative_to(folder)):
                inside = Path(path).relative_to(folder).as_posix()
                if (
                    any(covers(glob, inside) for glob in new)
                    and not any(covers(glob, inside) for glob in package.negated_paths)
                    and not os.path.isfile(self._top / path / ".gitignore")
                ):
                    yield path

    def _outermost_not_copied(self) -> Iterator[str]:
        """A folder ends with a slash."""
        by_folder = defaultdict(list)
        for path in self._files:
            by_folder[parent(f"/{path}")].append(path)
        for folder, paths in by_folder.items():
            steps = (step.strip("/") for step in lineage(folder))
            if absent := [step for step in steps if not os.path.lexists(self._draft.top / step)]:
                yield f"{absent[-1]}/"
            else:
                yield from (path for path in paths if not os.path.lexists(self._draft.top / path))

    def _hidden_by_rules(self) -> set[str]:
        """Which of what is not copied the draft's rules ignore, as git spells it."""
        paths = [f"./{path}" for path in self._asked_about]
        return {
            line
            for start in range(0, len(paths), _PATHS_PER_CALL)
            for line in git.output(
                str(self._draft.top),
                *("check-ignore", "--no-index", "--", *paths[start : start + _PATHS_PER_CALL]),
            ).splitlines()
        }

    @cached_property
    def _asked_about(self) -> list[str]:
        """Git also names the files of a folder that no rule ignores whole, such as a cache."""
        options = ("--others", "--ignored", "--exclude-standard", "--directory")
        listed = git.paths(str(self._top), *options)
        absent = (path for path in listed if not os.path.lexists(self._draft.top / path))
        return sorted({*self._not_copied, *absent})


def _harm(verb: str, path: str) -> Harm:
    return Harm(basename(parent(f"/{path}")), f"{verb} {path}, which git ignores")


def _newly_packed(before: Checked, after: Checked) -> Iterator[tuple[str, Fingerprint]]:
    for artifact, files in after.contents.items():
        earlier = before.contents.get(artifact, {})
        moved = {fingerprint for name, fingerprint in earlier.items() if name not in files}
        for name, fingerprint in sorted(files.items()):
            if name not in earlier and fingerprint not in moved:
                yield name, fingerprint


def _by_size(top: Path, paths: Iterable[str]) -> dict[int, list[str]]:
    sizes = defaultdict(list)
    for path in sorted(paths):
        real = top / path
        if os.path.isfile(real) and not os.path.islink(real):
            sizes[real.stat().st_size].append(path)
    return sizes


def _shared_ending(one: str, other: str) -> int:
    """How many steps two paths have in common at their ends."""
    pairs = zip(reversed(one.split("/")), reversed(other.split("/")), strict=False)
    return sum(takewhile(bool, (left == right for left, right in pairs)))
