"""Finding the committed .zip and .skill files that are a skill's bundle."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base.paths import basename, parent, within
from pytest_skills.repository import samples
from pytest_skills.repository.repository import BUNDLE_ENDINGS, Repository
from pytest_skills.repository.skill import FoundSkill

_VERSION = re.compile(r"[-_.]v?\d+(?:\.\d+)*(?=\.\w+$)")


class Bundle(NamedTuple):
    file: str
    # The skill that it was made from, if the repository has that.
    source: FoundSkill | None
    # Why it cannot be taken for one skill's bundle, although it seems to hold skills.
    doubt: str | None = None


def without_version(file: str) -> str:
    return _VERSION.sub("", file)


def bundles_in(repository: Repository, skills: list[FoundSkill]) -> Iterator[Bundle]:
    meant = [skill for skill in skills if not skill.passed_over]
    for file in (file for file in repository.inventory.noted if file.endswith(BUNDLE_ENDINGS)):
        # A web index's archives are for its installer, which has other rules than an upload.
        if "/.well-known/" in file[len(repository.top) :]:
            continue
        inside = (file[len(s.folder) + 1 :] for s in meant if within(file, s.folder))
        is_material = any(samples.is_material(parent(path)) for path in inside)
        is_sample = is_material or samples.why_passed_over(parent(repository.relative(file)))
        if not (is_sample or repository.ignored_by_git(file)) and (bundle := _read(file, meant)):
            yield bundle


def _read(file: str, skills: list[FoundSkill]) -> Bundle | None:
    from pytest_skills.artifacts.skill_archive import names_in

    stem = basename(without_version(file)).rpartition(".")[0]
    names = names_in(Path(file))
    if names is None:
        is_named = any(stem in (skill.name, basename(skill.folder)) for skill in skills)
        doubt = "it has a skill's name, and cannot be read as a zip; it may be a pointer of Git LFS"
        return Bundle(file, None, doubt) if is_named else None
    entries = [name for name in names if basename(name).lower() == "skill.md"]
    outermost = [e for e in entries if not any(e != o and within(e, parent(o)) for o in entries)]
    if len(outermost) > 1 and not any("/" not in entry for entry in entries):
        return Bundle(file, None, "it holds several skills, and so is no one skill's bundle")
    wanted = {stem, *(basename(parent(entry)) for entry in outermost)}
    named = [
        skill for skill in skills if not wanted.isdisjoint((skill.name, basename(skill.folder)))
    ]
    if entries or file.endswith(".skill"):
        # Of several skills of that name, the nearest is its source.
        return Bundle(file, max(named, key=lambda skill: _nearness(skill, file), default=None))
    # Without a SKILL.md, only its name and one of the skill's own files show it to be a bundle.
    paths = {path for name in names for path in (name, name.partition("/")[2]) if path}
    sharing = (s for s in named if any(s.disk.is_file(f"{s.folder}/{path}") for path in paths))
    source = next(sharing, None)
    return Bundle(file, source) if source else None


def _nearness(skill: FoundSkill, file: str) -> tuple[bool, int]:
    pairs = zip(skill.folder.split("/"), file.split("/"), strict=False)
    shared = next((n for n, (one, other) in enumerate(pairs) if one != other), len(file))
    return not skill.in_client_folders, shared
