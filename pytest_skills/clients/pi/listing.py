"""What pi sends its model: each skill that is not manual-only, whole, with no budget."""

from pytest_skills.base.problem import Problem
from pytest_skills.clients.pi.settings import Scope
from pytest_skills.discovery.frontmatter import typed
from pytest_skills.discovery.markup import escaped
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import items

MANUAL_ONLY = "disable-model-invocation"
_READERS = frozenset({"read", "bash"})


def offer(scan: Scan, scopes: list[Scope]) -> None:
    no_reader = _why_no_reader(scopes)
    for skill in scan.loaded:
        skill.offered_name = escaped(skill.name)
        skill.offered_description = escaped(skill.header.description or "")
        skill.unoffered = no_reader
        if typed(skill.header.fields.get(MANUAL_ONLY)) is True:
            cause = f"{MANUAL_ONLY}: true keeps it from the model"
            skill.unoffered = Problem("disabled", cause, "remove that line")
            skill.is_manual_only = True


def _why_no_reader(scopes: list[Scope]) -> Problem | None:
    """The list is sent only with a tool that can open a skill. `scopes` is strongest first."""
    setters = [scope for scope in scopes if "defaultTools" in scope.values]
    if not setters:
        return None
    entries: list[str] = []
    for scope in setters:
        given = scope.values["defaultTools"]
        entries[:0] = [each for each in items(given) if isinstance(each, str)]
        if not isinstance(given, list) or not all(map(_is_change, given)):
            break
    named = {entry for entry in entries if not _is_change(entry)}
    tools = named if named or not entries else set(_READERS)
    for entry in filter(_is_change, entries):
        tools = tools | {entry[1:]} if entry[0] == "+" else tools - {entry[1:]}
    if tools & _READERS:
        return None
    setting = setters[0].file.at("defaultTools")
    cause = f"defaultTools in {setting} leaves the model neither read nor bash to open a skill with"
    return setting.problem("disabled", cause, 'end that list with "+read"')


def _is_change(entry: object) -> bool:
    return isinstance(entry, str) and entry.startswith(("+", "-"))
