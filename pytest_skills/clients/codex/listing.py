"""The list of skills that Codex sends its model."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.clients.codex.budget import BYTES_PER_TOKEN, Line, fit
from pytest_skills.clients.codex.config import Config
from pytest_skills.discovery.listing import Budget, cut_at
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE, Candidate

DEFAULT_MODEL = "gpt-6.3-astra"
MAX_DESCRIPTION = 1024
MAX_SET_BUDGET = 10_000
PERCENT_OF_WINDOW = 2
# Those that are offered, with the lengths of their descriptions.
BUILT_IN = {"imagegen": 570, "openai-docs": 624, "skill-creator": 106, "skill-installer": 225}
# By the start of a model's name: its context window, and the most that a setting can make it.
WINDOWS = {
    **dict.fromkeys(("gpt-6.2-sol", "gpt-6.1-sol", "gpt-6.1-terra"), (500_000, 872_000)),
    **dict.fromkeys(
        (
            *(DEFAULT_MODEL, "gpt-6.2-astra", "gpt-6-astra", "gpt-6-sol", "gpt-6-luna"),
            *("gpt-5.6-sol", "gpt-5.6-terra", "gpt-5.6-luna"),
            *("gpt-daybreak-blue-latest", "codex-auto-review"),
        ),
        (272_000, 872_000),
    ),
    "gpt-daybreak-red-latest": (372_000, 372_000),
}
OTHER_WINDOW = (272_000, 272_000)


class Scope(IntEnum):
    """In the order of the list."""

    SYSTEM = 0
    ADMIN = 1
    REPOSITORY = 2
    USER = 3


class Root(NamedTuple):
    folder: str
    scope: Scope


def offer(scan: Scan, config: Config, roots: list[Root], root_of: Mapping[Candidate, Root]) -> None:
    """Work out what the model gets of each loaded skill. `roots` is in Codex's order."""
    values = config.values
    if values.get("skills", "include_instructions") is False:
        setting = values.origin("skills", "include_instructions")
        cause = f"skills.include_instructions is false in {setting}, so no skill is listed"
        problem = setting.problem("disabled", cause, "remove that setting")
        for each in scan.loaded:
            each.unoffered = each.unoffered or problem
        return
    describes = values.get("features", "omit_skill_descriptions") is False
    if not describes:
        scan.without_descriptions = _without_descriptions(scan, config)
    if values.get("features", "compress_skill_paths") is True:
        file = values.origin("features", "compress_skill_paths").file
        scan.caveat(file, "turns on a shorter form of the list, whose size we do not work out")
    real = {root.folder: scan.disk.resolve(root.folder) for root in roots}

    def line(name: str, description: str, root: str, path: str) -> Line:
        if len(description) > MAX_DESCRIPTION:
            description = description[: MAX_DESCRIPTION - 3] + "..."
        path = real[root] + path.removeprefix(root)
        return Line(name, description if describes else "", real[root], path)

    own = [
        line(name, "x" * BUILT_IN[name], config.system_skills, path)
        for name, path in _built_in(config)
    ]
    skills = [skill for skill in scan.loaded if not skill.unoffered]
    skills.sort(key=lambda skill: (root_of[skill].scope, skill.name, skill.file))
    lines = [
        line(skill.name, skill.header.description or "", root_of[skill].folder, skill.path)
        for skill in skills
    ]
    size, model = _budget(scan, config)
    fitted = fit([*own, *lines], [*real.values()], size)
    can_be_set = size < fitted.needed <= MAX_SET_BUDGET
    budget = scan.budget = Budget(
        str(scan.client),
        size,
        fitted.needed,
        built_in=sum(fitted.costs[: len(own)]),
        unit="token",
        characters_per_unit=BYTES_PER_TOKEN,
        model=model,
        lengths=tuple(len(each.description) for each in lines if each.description),
        how_to_raise=f"set skills.max_context_tokens to {fitted.needed} in Codex's config.toml"
        if can_be_set
        else "",
    )
    for skill, (_, text, _, _), shown in zip(skills, lines, fitted.shown[len(own) :], strict=True):
        skill.offered_description = text[: shown or 0]
        if shown is None:
            skill.unoffered = budget.problem
        elif shown < len(text):
            skill.undescribed = budget.problem
        elif text and text != skill.header.description:
            skill.undescribed = cut_at(str(scan.client), MAX_DESCRIPTION)


def _without_descriptions(scan: Scan, config: Config) -> Problem:
    setting = config.values.origin("features", "omit_skill_descriptions", default=config.user_file)
    cause = f"{scan.client} sends its model each skill's name and path, and no description"
    fix = "set omit_skill_descriptions = false under [features]"
    return setting.problem("disabled", cause, fix)


def _built_in(config: Config) -> list[tuple[str, str]]:
    if config.values.get("skills", "bundled", "enabled") is False:
        return []
    files = ((name, f"{config.system_skills}/{name}/{SKILL_FILE}") for name in BUILT_IN)
    return [(name, file) for name, file in files if not config.switched_off(name, file)]


def _budget(scan: Scan, config: Config) -> tuple[int, str | None]:
    """In tokens, with the model if that decides it."""
    values = config.values
    if isinstance(tokens := values.get("skills", "max_context_tokens"), int):
        return min(tokens, MAX_SET_BUDGET), None
    if values.get("model_catalog_json"):
        file = values.origin("model_catalog_json").file
        scan.caveat(file, "names a catalog of models, whose context windows we do not read")
    model = str(scan.place.model or values.get("model") or DEFAULT_MODEL)
    # A provider's name may come first, as in "openai/gpt-6-sol".
    known = filter(model.split("/", 1)[-1].startswith, WINDOWS)
    window, most = WINDOWS.get(next(known, ""), OTHER_WINDOW)
    if isinstance(chosen := values.get("model_context_window"), int) and chosen > 0:
        window = min(chosen, most)
    return max(window * PERCENT_OF_WINDOW // 100, 1), model
