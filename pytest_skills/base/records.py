"""What a run found. Plain data, since it travels from xdist's workers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import starmap
from operator import attrgetter
from typing import Any, Literal

from pytest_skills.base.codes import Level
from pytest_skills.base.edits import Edit

# The steps of a skill's way to a client's model, in order.
Step = Literal["packed", "installed", "loaded", "shown"]

# How far a skill gets with a client: not to it, into it, or on to its model. The best is last.
Reach = Literal["", "loaded", "offered"]
REACHES: tuple[Reach, ...] = ("", "loaded", "offered")

# Skills are read in place, come in plugins, or are judged as if someone had copied them.
RouteKind = Literal["in place", "plugins", "as if copied"]

PURPOSES = ("project", "plugin", "shipped", "collection", "other")
# The kind of a `NotChecked` that is a way of installing. Its reason is a whole clause.
A_WAY = "way of installing"
# What `Outcome.shown` says of a skill that is loaded, and that the model does not get whole.
BY_NAME_ONLY, CUT_SHORT, KEPT_BACK = "by name only", "description cut short", "kept back"
EXIT_LOST, EXIT_USAGE, EXIT_COULD_NOT_CHECK = 1, 2, 3


@dataclass(slots=True)
class SkillRecord:
    name: str
    # Its folder, relative to the project. With `artifact`, this tells one skill from another.
    path: str
    purposes: list[str]
    # Each client's code, over all routes; empty for a skill that was passed over.
    clients: dict[str, str] = field(default_factory=dict)
    passed_over: bool = False
    # For a skill that has no source, the file name of the artifact that holds it.
    artifact: str | None = None
    # Only where details are wanted.
    description: str = ""
    # Only where a change is judged: the real folder, and the other files that a commit has in it.
    real_folder: str = ""
    files: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Outcome:
    """How one skill fares on one route, with one client that is in use."""

    skill: str
    path: str
    route: str
    client: str
    code: str
    # Where it was lost or left unchecked, or else the last step that it passed.
    step: Step = "loaded"
    # In words: "from the plugin in kit/plugin.json", "started in apps/web"; empty if plain.
    via: str = ""
    # Whether the route is meant to bring it to this client.
    is_target: bool = False
    # Which of the route's deliveries it is: "plugin kit@shop", "package widget".
    delivery: str = ""
    reach: Reach = ""
    # Nothing says that anyone takes this way.
    is_assumed: bool = False
    # Only where details are wanted.
    cause: str = ""
    fix: str = ""
    evidence: str = ""
    # Of a skill that is loaded: "done" if its model gets it, or else a few words on why not.
    shown: str = ""
    # The delivery's own heading, and the step with which it starts.
    heading: str = ""
    first_step: Step = "loaded"


@dataclass(slots=True)
class Finding:
    """One failure or warning about one skill; or about a package or a setting, if it has none."""

    level: Level
    code: str
    skill: str
    path: str
    # What happens, as `subject` and `effect`: "a/SKILL.md", "is not loaded by acme".
    subject: str
    effect: str
    # It starts with "FILE:LINE " if the line is in the skill's own SKILL.md.
    cause: str
    fix: str
    route: str | None = None
    client: str | None = None
    artifact: str | None = None
    # The responsible place, relative to the project as `path` is, and the same as a real path.
    file: str | None = None
    line: int | None = None
    real_file: str | None = None
    evidence: str | None = None
    # The file that is lost, where it is not the skill itself.
    about: str | None = None
    fixable: bool = False
    known: bool = False
    # The entry of `skills_ignore` that would exempt it, where that is a likely remedy.
    exemption: str | None = None
    delivery: str | None = None
    # The README's command, if the finding is about that command itself.
    command: str | None = None
    # The delivery brings other skills and never selects this one, which its author may mean.
    left_out: bool = False
    # Its author may mean it, so the report says how to accept it.
    may_be_meant: bool = False
    # It is a warning, which fails only because the run is strict.
    is_strict_only: bool = False
    # The delivery in words, with the README's line if it has one, as in an outcome.
    via: str = ""
    # What `fix` does about it. They stay in the process that found them.
    edits: tuple[Edit, ...] = field(default=(), repr=False, compare=False)

    @property
    def fails(self) -> bool:
        return self.level == "fail" and not self.known

    @property
    def headline(self) -> str:
        return f"{self.subject} {self.effect}"

    @property
    def message(self) -> str:
        return f"{self.headline}: {self.cause}"


@dataclass(slots=True)
class NotChecked:
    """A skill, package, crate or catalog that was passed over, or could not be built."""

    path: str
    # The rest of the sentence "it is ...", such as "in build output".
    reason: str
    # How to include it.
    remedy: str = ""
    kind: str = "skill"


@dataclass(slots=True)
class Covered:
    """A route that a skill was followed on, with the file name of its artifact, if any."""

    path: str
    route: str
    artifact: str | None = None


@dataclass(slots=True)
class ArtifactRecord:
    """An artifact that was installed and looked into."""

    # Its file name.
    path: str
    name: str
    version: str
    # How it was made, where that was not the usual way.
    notes: list[str] = field(default_factory=list)


@dataclass(slots=True, unsafe_hash=True)
class BudgetUse:
    """How much of a client's list for its model is taken by skills that are installed together."""

    route: str
    client: str
    # Tells one such set from another on the route.
    via: str
    # With every description whole, and the client's built-in skills.
    needed: int
    # 0 for a client that has none, and is here for `sends_descriptions` alone.
    budget: int
    built_in: int
    unit: str
    model: str | None
    sends_descriptions: bool


@dataclass(slots=True)
class PluginSkill:
    """A skill of a plugin whose users get a change only with a new version."""

    path: str
    plugin: str
    route: str
    version: str
    # Of the names and bytes of the skill's files.
    digest: str
    # Where the version is written, as in a finding.
    file: str = ""
    line: int | None = None
    real_file: str | None = None


@dataclass(slots=True)
class Change:
    """How a skill fares with a client, before and after. A code is empty where there was none."""

    skill: str
    path: str
    client: str
    route: str
    # "gained", "lost", or "changed" for a skill that arrives either way.
    kind: str
    before: str
    after: str
    delivery: str = ""


@dataclass(slots=True)
class DeliveryRecord:
    """A delivery that the repository has, whether or not it brings a skill."""

    route: str
    name: str
    # All of it lies in what the run was asked to check.
    is_whole: bool


@dataclass
class Report:
    """The result of `check`. Its lists hold what the JSON report holds, under the same names."""

    skills: list[SkillRecord] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    not_checked: list[NotChecked] = field(default_factory=list)
    covered: list[Covered] = field(default_factory=list)
    artifacts: list[ArtifactRecord] = field(default_factory=list)
    budgets: list[BudgetUse] = field(default_factory=list)
    plugins: list[PluginSkill] = field(default_factory=list)
    deliveries: list[DeliveryRecord] = field(default_factory=list)
    # Skills may be hidden from the run, or a side of its comparison could not be checked.
    is_partial: bool = False
    # The lines that `accept` would add to the file of expected skills, or drop from it.
    to_accept: list[str] = field(default_factory=list)
    # From the state that `since` names, if the run had one to compare with.
    changes: list[Change] = field(default_factory=list)
    since: str = ""
    # Each entry of `skills_ignore`, with how many findings and skills it exempted.
    exempted: dict[str, int] = field(default_factory=dict)
    # For each route that was followed, the words that head its table.
    headings: dict[str, str] = field(default_factory=dict)
    # For the routes whose tables are laid out in a way of their own, which way.
    kinds: dict[str, RouteKind] = field(default_factory=dict)
    # Trouble with the set-up, such as a conftest.py that cannot be imported.
    notes: list[str] = field(default_factory=list)
    # The real programs that were asked and agreed, each with its version.
    confirmed_by: list[str] = field(default_factory=list)

    @property
    def exit_code(self) -> int:
        """0; 1 if a skill is lost; 3 if the only failures are `could-not-check`."""
        failed = {finding.code for finding in self.findings if finding.fails}
        if failed == {"could-not-check"}:
            return EXIT_COULD_NOT_CHECK
        return EXIT_LOST if failed else 0


_RECORDS: dict[str, Any] = {
    "skills": SkillRecord,
    "outcomes": Outcome,
    "findings": Finding,
    "not_checked": NotChecked,
    "covered": Covered,
    "artifacts": ArtifactRecord,
    "budgets": BudgetUse,
    "plugins": PluginSkill,
    "changes": Change,
    "deliveries": DeliveryRecord,
}
_VALUES_OF = {
    name: attrgetter(*(key for key in kind.__slots__ if key != "edits"))
    for name, kind in _RECORDS.items()
}


def combined(parts: Iterable[Report]) -> Report:
    """One report, in the order of the paths."""
    whole = Report()
    for part in parts:
        for name, held in vars(part).items():
            if held and isinstance(held, list):
                getattr(whole, name).extend(held)
        whole.since = whole.since or part.since
        whole.headings |= part.headings
        whole.kinds |= part.kinds
        whole.is_partial |= part.is_partial
        for entry, number in part.exempted.items():
            whole.exempted[entry] = whole.exempted.get(entry, 0) + number
    for name in _RECORDS.keys() - {"budgets", "deliveries"}:
        getattr(whole, name).sort(key=lambda record: record.path)
    if any(skill.artifact for skill in whole.skills):
        # An artifact's skill is met once in the package, and again by the package's command.
        whole.skills = list({(s.path, s.name, s.artifact): s for s in whole.skills[::-1]}.values())[
            ::-1
        ]
    # Every skill of a set tells of the same budget, and of the same doubts.
    whole.budgets = list(dict.fromkeys(whole.budgets))
    whole.not_checked = list({(e.path, e.reason): e for e in whole.not_checked}.values())
    whole.artifacts = list({(each.path, each.version): each for each in whole.artifacts}.values())
    return whole


def to_data(report: Report) -> dict[str, Any]:
    """For JSON, with each record as a list of its values, and nothing that is empty."""
    return {
        name: list(map(_VALUES_OF[name], held)) if name in _RECORDS else held
        for name, held in vars(report).items()
        if held
    }


def from_data(data: dict[str, Any]) -> Report:
    fields: dict[str, Any] = {
        name: list(starmap(_RECORDS[name], held)) if name in _RECORDS else held
        for name, held in data.items()
    }
    return Report(**fields)
