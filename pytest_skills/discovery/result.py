"""What a client discovered, as tests see it."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Set
from pathlib import Path
from typing import Literal

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.lookup import Lookup
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, Skill
from pytest_skills.discovery.verdict import Verdict

View = Literal["loaded", "listed", "offered", "described"]


class NotOneSkill(SkillsError, KeyError):
    """No skill, or more than one, goes by the name that was asked for."""

    def __str__(self) -> str:
        return str(self.args[0])


class Discovery:
    """The skills that a client loaded, built-ins left out. Iterating gives `Skill`s."""

    def __init__(self, scan: Scan, view: View = "loaded") -> None:
        self._scan = scan
        self._view = view
        self._lookup = Lookup(scan)
        self._shown = [skill for skill in scan.loaded if self._hidden(skill) is None]
        self._before_model_view: Callable[[], None] | None = None

    @property
    def listed(self) -> "Discovery":
        """Those in the client's own listing or menu."""
        return self._as("listed")

    @property
    def offered(self) -> "Discovery":
        """Those that the model is shown, with the descriptions that it is shown."""
        __tracebackhide__ = True
        return self._as("offered")

    @property
    def described(self) -> "Discovery":
        """The offered skills whose description the model gets whole."""
        __tracebackhide__ = True
        return self._as("described")

    @property
    def names(self) -> list[str]:
        """Sorted, with repeats."""
        return sorted(skill.name for skill in self._shown)

    def all(self, name: str) -> list[Skill]:
        return [self._skill(skill) for skill in self._shown if skill.name == name]

    def why(self, skill: str | os.PathLike[str]) -> Verdict:
        """The verdict on a listed name, else a folder, else a slug that only one skill has."""
        __tracebackhide__ = True
        keys = self._keys(os.fspath(skill))
        if len(keys) > 1:
            folders = ", ".join(self._scan.show(parent(key)) for key in keys)
            raise NotOneSkill(f'several skills go by "{skill}"; ask about a folder: {folders}')
        return self._verdicts(os.fspath(skill))[0]

    def __getitem__(self, name: str) -> Skill:
        __tracebackhide__ = True
        skills = self.all(name)
        if len(skills) > 1:
            folders = ", ".join(self._scan.show(skill.folder.as_posix()) for skill in skills)
            raise NotOneSkill(f'"{name}" is the name of each of {folders}; use .all("{name}")')
        if not skills:
            raise NotOneSkill("\n".join(map(str, self._verdicts(name))))
        return skills[0]

    def __contains__(self, name: object) -> bool:
        return any(skill.name == name for skill in self._shown)

    def __iter__(self) -> Iterator[Skill]:
        return map(self._skill, sorted(self._shown, key=lambda skill: (skill.name, skill.key)))

    def __len__(self) -> int:
        return len(self._shown)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Discovery):
            return self.names == other.names
        if isinstance(other, Set):
            return set(self.names) == other
        if isinstance(other, list | tuple):
            return Counter(self.names) == Counter(other)
        return NotImplemented

    def __repr__(self) -> str:
        return f"<{self._scan.client} {self._view} {self.names}>"

    def _as(self, view: View) -> "Discovery":
        __tracebackhide__ = True
        if self._before_model_view and view != "listed":
            self._before_model_view()
        other = Discovery(self._scan, view)
        other._before_model_view = self._before_model_view
        return other

    def _hidden(self, skill: Candidate) -> Problem | None:
        if self._view == "loaded":
            return None
        if self._view == "described":
            return skill.unoffered or self._scan.without_descriptions or skill.undescribed
        return skill.unlisted if self._view == "listed" else skill.unoffered

    def _skill(self, skill: Candidate) -> Skill:
        description = skill.header.description or ""
        if self._view in ("offered", "described") and skill.offered_description is not None:
            description = skill.offered_description
        return Skill(skill.name, description, Path(skill.folder), skill.file)

    def _verdicts(self, asked: str) -> list[Verdict]:
        scan = self._scan
        verdicts = []
        for key in self._keys(asked):
            loaded = scan.loaded_at(key)
            problem = (self._hidden(loaded) if loaded else None) or scan.problem(key)
            if problem is None:
                assert loaded
                message = f'{scan.show(key)}: {scan.client} loads it as "{loaded.name}"'
                verdicts.append(Verdict("found", message, "", scan.cite(loaded.evidence)))
                continue
            where = scan.show(key) + (f":{problem.own_line}" if problem.own_line else "")
            evidence = scan.cite(problem.evidence)
            verdicts.append(
                Verdict(problem.code, f"{where}: {problem.cause}", problem.fix, evidence)
            )
        return verdicts or [self._no_such_skill(asked)]

    def _no_such_skill(self, asked: str) -> Verdict:
        from difflib import get_close_matches

        known = {*self.names, *self._lookup.all_slugs()}
        nearest = get_close_matches(asked, sorted(known), n=1)
        fix = f'did you mean "{nearest[0]}"?' if nearest else "check the name, or add the skill"
        message = f'no skill has the name or folder "{asked}"'
        return Verdict("no-such-skill", message, fix, "measured on the files themselves")

    def _keys(self, asked: str) -> list[str]:
        named = (skill for skill in [*self._shown, *self._scan.loaded] if skill.name == asked)
        skill = next(named, None)
        return [skill.key] if skill else self._lookup.keys(asked)


# Functions, since each name on a Discovery is a promise to users.


def scan_of(found: Discovery) -> Scan:
    return found._scan


def before_model_view(found: Discovery, call: Callable[[], None]) -> None:
    """Have `call` run whenever `.offered` or `.described` is read."""
    found._before_model_view = call


def verdicts_on(found: Discovery, asked: str) -> list[Verdict]:
    """As `why`, with a verdict for each skill that goes by `asked`."""
    return found._verdicts(asked)
