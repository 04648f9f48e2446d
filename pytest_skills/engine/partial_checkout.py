"""Which results prove nothing, since an installer gets files that this checkout lacks."""

from pytest_skills.base.codes import OUT_OF_REACH
from pytest_skills.base.paths import within
from pytest_skills.base.records import NotChecked
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.routes.delivery import Delivery

_REASON = "whose install from git needs files that are not checked out"
_REMEDY = "check out the whole repository, with its submodules"


def may_be_listed_out_of_sight(result: DeliveryResult) -> bool:
    """Return whether a hidden manifest or catalog may bring the skill that seems to be absent."""
    delivery, folder = result.delivery, result.expectation.claim.folder
    if delivery.fetches is None:
        return False
    tops = hidden_in(delivery.repository).manifests.values()
    return any(within(folder, top) for top in tops) and any(
        not answer.is_fine and (answer.step == "installed" or answer.code in OUT_OF_REACH)
        for answer in result.answers
    )


def why_not_judged(delivery: Delivery) -> NotChecked | None:
    """Return the entry that replaces a delivery's own faults, if hidden files may cause them."""
    if delivery.fetches is None or delivery.subject is None:
        return None
    hidden = hidden_in(delivery.repository)
    is_partial = hidden.covers(delivery.fetches) or any(
        within(file, delivery.fetches) for file in hidden.sparse_files
    )
    if delivery.command:
        found = delivery.context.contents.plugins.by_system.items()
        plugins = (p for system, own in found if system.route == delivery.route for p in own)
        is_partial = is_partial or any(hidden.covers(plugin.folder) for plugin in plugins)
    name, kind = (
        (delivery.command, "command") if delivery.command else (delivery.subject.name, "plugin")
    )
    return NotChecked(name, _REASON, _REMEDY, kind) if is_partial else None
