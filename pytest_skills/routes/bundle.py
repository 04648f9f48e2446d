"""A committed .zip or .skill is held to the rules for an upload, and compared with its source."""

from __future__ import annotations

import posixpath
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.text import count
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers import upload
from pytest_skills.repository.bundles import Bundle, bundles_in, without_version
from pytest_skills.repository.readme import says_to_upload
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.repository.unfollowed import Unfollowed
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Basis, Claim, Delivery, Route
from pytest_skills.routes.upload import Upload, observed
from pytest_skills.routes.usable.installed_copy import InstalledCopy

if TYPE_CHECKING:
    from pytest_skills.artifacts.skill_archive import SkillArchive


class BundleRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        found = () if context.artifacts else bundles_in(self.repository, context.contents.skills)
        self._bundles = list(found)
        self._deliveries = [BundleUpload(context, b) for b in self._bundles if not b.doubt]

    def deliveries(self) -> Iterable[Delivery]:
        return self._deliveries

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for delivery in self._deliveries:
            if delivery.bundle.source is skill:
                yield Claim(delivery, skill, skill.folder, Basis.DEMANDED)

    def unfollowed(self) -> Iterator[Unfollowed]:
        for file, _, doubt in self._bundles:
            if doubt:
                remedy = "unpack it, and give its folder as the path to check"
                yield Unfollowed(basename(without_version(file)), Location(file), doubt, remedy)


class BundleUpload(Upload):
    def __init__(self, context: Context, bundle: Bundle) -> None:
        super().__init__(context)
        repository, self.bundle = self.repository, bundle
        self._shown = shown = repository.show(bundle.file)
        self.name = (
            f"bundle {without_version(posixpath.relpath(bundle.file, repository.project_top))}"
        )
        self.artifact, self.folder = basename(bundle.file), parent(bundle.file)
        self.via = f"as {shown}, by the documented rules; nothing was uploaded"
        self.how_to_get = f"upload {shown} to {upload.SERVICE}"
        self.test_id = parent(bundle.file), basename(bundle.file)
        self.subject = Subject(name=self.artifact, path=shown, shown=shown, source=bundle.file)
        self.subject.spellings = repository.spellings([bundle.file])

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        from pytest_skills.routes.archive import dead_links, refusals_of

        archive, source = self._archive, self.bundle.source
        if isinstance(archive, Problem):
            unknown = fault(self._shown, "could not be checked", archive)
            return [Observation(upload.SERVICE, archive, "packed"), unknown]
        # A bundle may be for unpacking by hand, so rules that users only report then only warn.
        is_uploaded = self.bundle.file.endswith(".skill") or says_to_upload(self.repository)
        refusals = [
            refusal._replace(is_certain=False)
            if refusal.problem.evidence == upload.REPORTED and not is_uploaded
            else refusal
            for refusal in refusals_of(archive)
        ]
        seen = [
            *observed(refusals),
            *(self._against(source, archive) if source and archive.entry else ()),
        ]
        if not source or any(observation.code == "stale-artifact" for observation in seen):
            told = tuple(f"/{observation.about}" for observation in seen if observation.about)
            seen += (
                dead
                for dead in dead_links(archive)
                if not any(about.endswith(f"/{dead.about}") for about in told)
            )
        return [self._in_bundle(observation) for observation in seen]

    def made_skills(self) -> Iterator[Claim]:
        from pytest_skills.routes.archive import skill_in

        if self.bundle.source is None and not isinstance(self._archive, Problem):
            skill = skill_in(self._archive)
            skill.path, skill.spellings = self._shown, self.repository.spellings([self.bundle.file])
            yield Claim(self, skill, skill.folder, Basis.DEMANDED)

    def faults(self, *, has_skills: bool) -> Iterator[Observation]:
        if self.bundle.source is None and isinstance(self._archive, Problem):
            yield fault("", "could not be checked", self._archive)

    @cached_property
    def _archive(self) -> SkillArchive | Problem:
        from pytest_skills.artifacts.skill_archive import read_skill_archive

        try:
            return read_skill_archive(Path(self.bundle.file), with_digests=True)
        except CouldNotCheck as error:
            return error.problem

    def _against(self, source: FoundSkill, archive: SkillArchive) -> Iterator[Observation]:
        """Yield how the bundle differs from the skill's folder."""
        from pytest_skills.artifacts.skill_archive import digest

        assert archive.entry
        disk, folder, top = source.disk, source.folder, parent(archive.entry[0])
        packed = {name[len(top) :].lstrip("/"): held for name, held in archive.digests.items()}
        packed[SKILL_FILE] = archive.digests[archive.entry[0]]
        files = self.context.contents.files_in(folder).names
        names = [name for name in files if not self.repository.ignored_by_git(f"{folder}/{name}")]
        contents = {n: disk.content(f"{folder}/{n}") for n in (SKILL_FILE, *names) if n in packed}
        differing = [n for n, held in contents.items() if held and digest(held) != packed[n]]
        fix = f"zip {source.path} again, and commit the new {self.artifact}"
        if differing:
            more = f" and {count(len(differing) - 1, 'other file')}" if differing[1:] else ""
            problem = Problem("stale-artifact", f"they differ in {differing[0]}{more}", fix)
            yield fault(self._shown, f"is not up to date with {source.path}", problem)
        # Only where its text is the source's do we know what the bundle's skill refers to.
        if SKILL_FILE not in differing:
            copy = _InBundle(packed, self._shown, fix)
            yield from self.context.sources.of(folder).faults(copy)

    def _in_bundle(self, seen: Observation) -> Observation:
        """Return it at the bundle, since its line is not one of the source's SKILL.md."""
        problem = seen.problem
        if problem is None:
            return seen
        line = f"{self._shown}/{SKILL_FILE}:{problem.own_line} " if problem.own_line else ""
        problem = problem._replace(cause=line + problem.cause, at=Location(self.bundle.file))
        return seen._replace(
            problem=problem._replace(edits=()), subject=seen.subject or self._shown
        )


class _InBundle(InstalledCopy):
    code = "file-not-in-artifact"

    def __init__(self, names: Container[str], bundle: str, fix: str) -> None:
        self._names, self._fix, self.lacks = names, fix, f"is not in {bundle}"

    def has(self, name: str) -> bool:
        return name in self._names

    def why_missing(self, name: str, needed: list[str]) -> Problem:
        return Problem(self.code, "it was left out when the bundle was zipped", self._fix)
