"""The list that Qwen Code sends its model: whole, or else each description's first line."""

from collections.abc import Mapping

from pytest_skills.base.problem import Problem
from pytest_skills.clients.qwen.reader import paths
from pytest_skills.clients.qwen.settings import Settings
from pytest_skills.discovery.frontmatter import typed
from pytest_skills.discovery.listing import Budget
from pytest_skills.discovery.markup import escaped, length
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

_BUDGET = 8_000
# The tags and line breaks of one entry.
_MARKUP = 90
# With the length of each one's description, as sent.
_BUILT_INS = {
    "batch": 202,
    "browser-use": 98,
    "computer-use": 170,
    "dataviz": 273,
    "goal-draft": 514,
    "extension-creator": 425,
    "loop": 248,
    "new-app": 295,
    "qc-helper": 333,
    "review": 676,
    "simplify": 297,
    "stuck": 223,
    "workflow-authoring": 293,
    "workflow-creator": 219,
}
_ONE_LINE = "write the description as one line, which is sent whole however long the list is"


def offer(scan: Scan, settings: Settings, levels: Mapping[Candidate, str]) -> None:
    for skill in scan.loaded:
        _hide(skill)
    texts = {skill: _whole_text(skill) for skill in scan.loaded if not skill.unoffered}
    taken = {skill.name for skill in levels}
    built_in = sum(
        _cost(name, "bundled", size)
        for name, size in _BUILT_INS.items()
        if not (name in taken or settings.skipping("bundled") or settings.disabling(name))
    )
    own = sum(_cost(skill.name, levels[skill], length(text)) for skill, text in texts.items())
    # The last entry has no line break.
    budget = scan.budget = Budget(str(scan.client), _BUDGET, max(built_in + own - 1, 0), built_in)
    for skill, text in texts.items():
        skill.offered_description = text
        if budget.needed > budget.size:
            first, _, rest = (skill.header.description or "").partition("\n")
            skill.offered_description = escaped(first.strip())
            if rest.strip():
                skill.undescribed = budget.problem._replace(fix=_ONE_LINE)


def _hide(skill: Candidate) -> None:
    if typed(skill.header.fields.get("disable-model-invocation")) in (True, "true"):
        skill.is_manual_only = True
        cause = "disable-model-invocation keeps it from the model"
        skill.unoffered = Problem("disabled", cause, "remove that line")
    elif paths(skill.header.fields):
        cause = "the model is told of it only once a file that matches its paths is used"
        skill.unoffered = Problem("disabled", cause, "remove paths from its frontmatter")


def _whole_text(skill: Candidate) -> str:
    when = typed(skill.header.fields.get("when_to_use"))
    suffix = f" — {when}" if when and isinstance(when, str) else ""
    return escaped(f"{skill.header.description}{suffix}")


def _cost(name: str, level: str, description_length: int) -> int:
    return _MARKUP + length(name) + 2 * len(level) + description_length
