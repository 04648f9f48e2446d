"""What a set of edits would lose, or hand to someone who was not to have it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from pytest_skills.base.codes import ARRIVING
from pytest_skills.base.paths import basename, lineage, parent
from pytest_skills.base.records import Finding, Report
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.fixing.checked import Checked
from pytest_skills.routes import copy

# Of a skill that loads, and is not whole.
_PARTLY = ("description-misread", "file-not-in-artifact", "file-not-installed")
_ABSENT = 3
# An outcome tells of the first, and the second loses nothing.
_TOLERATED = ("over-budget", "mirror-partial")

_NEVER_PROGRESS = ("guard-lost", "could-not-check", "shadowed")

FindingKey = tuple[str, str, str | None, str | None, str]


class Harm(NamedTuple):
    # The name of the skill that suffers it, if one does.
    skill: str
    # The rest of the sentence "it would ...".
    effect: str


def key_of(finding: Finding) -> FindingKey:
    """The same after the skill has moved."""
    about = basename(finding.about or "")
    return finding.skill, finding.code, finding.route, finding.client, about


def harms(before: Checked, after: Checked, mended: list[Finding]) -> Iterator[Harm]:
    yield from _worse_outcomes(before.report, after.report)
    yield from _new_findings(before.report, after.report)
    yield from _in_artifacts(before, after, mended)
    owed = {(outcome.route, outcome.skill) for outcome in after.report.outcomes}
    meant = {finding.skill for finding in mended}
    working = {route for route, _ in before.installed}
    for route, name in sorted(after.installed - before.installed - owed):
        # An installer that brought nothing has kept nothing back.
        if route in working and name not in meant:
            yield Harm(name, f"have {route} install {name} too")


def _worse_outcomes(before: Report, after: Report) -> Iterator[Harm]:
    # In a list that is too full already, any change moves the cut from one skill to another.
    full = {(each.route, each.client) for each in before.outcomes if each.code == "over-budget"}
    was, now = _ranks(before, full), _ranks(after, full)
    # Such a skill leaves its routes when it gets one of its own.
    only_copied = {name for name, route, _ in was if route == copy.NAME}
    only_copied &= {skill.name for skill in after.skills}
    for (name, route, client), ranks in was.items():
        later = now.get((name, route, client))
        if later is None and name in only_copied:
            continue
        pairs = zip_longest(sorted(ranks), sorted(later or ()), fillvalue=_ABSENT)
        if any(new > old for old, new in pairs):
            yield Harm(name, f"make {name} fare worse with {client}, on the route {route}")


def _ranks(report: Report, full: set[tuple[str, str]]) -> dict[tuple[str, str, str], list[int]]:
    ranks: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for each in report.outcomes:
        if each.code in ARRIVING:
            # A clash with a different skill is a finding of its own.
            rank = int(each.code == "over-budget" and (each.route, each.client) not in full)
        else:
            rank = _ABSENT - (each.code in _PARTLY)
        ranks[each.skill, each.route, each.client].append(rank)
    return ranks


def _new_findings(before: Report, after: Report) -> Iterator[Harm]:
    """One that an earlier fault on the same route hid is no harm."""
    known = set(map(key_of, before.findings))
    troubled = {(finding.skill, finding.route) for finding in before.findings}
    had = {(o.skill, o.route, o.client) for o in before.outcomes if o.code in ARRIVING}
    for finding in after.findings:
        # That model had the skill already, and the warning only waited for a second target.
        if finding.code == "guard-lost" and (finding.skill, finding.route, finding.client) in had:
            continue
        is_unhidden = finding.route and (finding.skill, finding.route) in troubled
        is_harmless = is_unhidden and finding.code not in _NEVER_PROGRESS
        if key_of(finding) not in known and not is_harmless and finding.code not in _TOLERATED:
            yield Harm(finding.skill, f"cause this: {finding.message}")


def _in_artifacts(before: Checked, after: Checked, mended: list[Finding]) -> Iterator[Harm]:
    meant = {name for each in mended for name in (each.skill, basename(each.path))}
    needed = {basename(each.about or "") for each in mended}
    for artifact, earlier in before.packed.items():
        files = after.packed.get(artifact, set())
        added = files - earlier
        # A file that moved keeps its name, but for capitals and a prefix.
        names = tuple({basename(file).lower() for file in added})
        for file in sorted(earlier - files):
            if not any(name.endswith(basename(file).lower()) for name in names):
                yield Harm("", f"take {file} out of {artifact}")
        for file in sorted(added):
            name = basename(parent(file))
            is_inner = any(basename(step) in meant for step in lineage(parent(file)))
            is_stranger = basename(file) == SKILL_FILE and name and not is_inner
            is_of_a_skill = any(
                basename(step) in ("skills", ".agents") or f"{step}/{SKILL_FILE}" in files
                for step in lineage(parent(file))
            )
            is_referred_to = not needed.isdisjoint(file.split("/"))
            is_needed = is_of_a_skill or is_referred_to or SKILL_FILE in files
            if is_stranger or not is_needed:
                yield Harm(name, f"publish {file} too")
