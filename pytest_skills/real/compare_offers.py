"""Holding the simulated list for the model against the one in the real request."""

import re
from collections import Counter
from os.path import commonprefix

from pytest_skills.base.text import printable
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import Entry
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.real.ask import ask_model, namespaces_missing
from pytest_skills.real.compare import Disagreement, can_ask, confirm
from pytest_skills.real.probe import probe_named
from pytest_skills.real.question import Offer, Question

_MOST_TOLD = 6


def can_ask_model(client: Client) -> bool:
    """Older releases word their lists in other ways, which no probe reads."""
    if not can_ask(client) or not client.verified:
        return False
    return probe_named(client.name).ask_model is not None and client.since(client.verified[1])


def confirm_offers(scan: Scan) -> None:
    """Raise Disagreement unless the real program sends the names and text that were simulated."""
    __tracebackhide__ = True
    if differences := offer_differences(real_offers(scan), scan):
        client = f"{scan.client.name} {scan.client.version}"
        heading = f"the real {client} sends its model another list than the simulator"
        raise Disagreement("\n  ".join([heading, *map(printable, differences)]))


def confirm_with_budget(scan: Scan) -> None:
    """As `confirm`, and the model's list too if it is over its budget and can be asked for."""
    confirm(scan)
    is_over = scan.budget is not None and scan.budget.needed > scan.budget.size
    if is_over and can_ask_model(scan.client) and not namespaces_missing():
        confirm_offers(scan)


def real_views(scan: Scan) -> dict[str, list[Entry]]:
    """`offered` and `described` by the real request, under the names that those views use."""
    views: dict[str, list[Entry]] = {"offered": [], "described": []}
    for offer in real_offers(scan):
        namesakes = [skill for skill in scan.loaded if offer_of(skill, scan).name == offer.name]
        entry = Entry(namesakes[0].name if namesakes else offer.name)
        wholes = [_is_whole(offer, skill) for skill in namesakes] or [bool(offer.description)]
        views["offered"].append(entry)
        views["described"] += [entry] if any(wholes) else []
    return views


def is_current(scan: Scan) -> bool:
    """Whether its world, as it is now, still gives the same list for the model."""
    fresh = Scan.run(scan.client, scan.place, Disk(scan.place.root))
    return _simulated_offers(fresh) == _simulated_offers(scan)


def real_offers(scan: Scan) -> list[Offer]:
    """What the real program sends its model when it is started as `scan`'s client was."""
    return ask_model(scan.client.name, str(scan.client.version), Question.at(scan.place))


def offer_of(skill: Candidate, scan: Scan) -> Offer:
    text = skill.offered_description
    if text is None:
        text = "" if scan.without_descriptions else skill.header.description or ""
    return Offer(skill.offered_name or skill.name, text)


def offer_differences(offers: list[Offer], scan: Scan) -> list[str]:
    """In names and exact text, briefly. The order is not compared."""
    # Either of two skills that race for a name may be sent.
    raced = {skill.name for skill in scan.loaded if scan.code(skill.key) == "ambiguous"}
    real, ours = (
        Counter(Offer(each.name) if each.name in raced else each for each in side)
        for side in (offers, _simulated_offers(scan))
    )
    only_ours = list((ours - real).elements())
    lines = []
    for offer in (real - ours).elements():
        namesake = next((each for each in only_ours if each.name == offer.name), None)
        if namesake:
            only_ours.remove(namesake)
            lines.append(f"{offer.name}: {_contrast(offer.description, namesake.description)}")
        else:
            lines.append(f"only real:      {offer.name}")
    lines += [f"only simulated: {offer.name}" for offer in only_ours]
    lines = lines or [
        f"{skill.name}: its description is not sent whole, though simulated as described"
        for skill in scan.loaded
        if not (skill.unoffered or scan.without_descriptions or skill.undescribed)
        and not _is_whole(offer_of(skill, scan), skill)
    ]
    more = [f"and {len(lines) - _MOST_TOLD} more"] if len(lines) > _MOST_TOLD else []
    return lines[:_MOST_TOLD] + more


def _simulated_offers(scan: Scan) -> list[Offer]:
    return [offer_of(skill, scan) for skill in scan.loaded if not skill.unoffered]


def _is_whole(offer: Offer, skill: Candidate) -> bool:
    """Whether it has all the skill's words, in order. Escapes and suffixes only add some."""
    written = skill.header.description or ""
    if not offer.description:
        return not written.strip()
    # A client may put a variable's value in place of its name.
    written = re.sub(r"\$\{\w+\}", " ", written)
    sent = iter(re.findall(r"\w+", offer.description))
    return all(word in sent for word in re.findall(r"\w+", written))


def _contrast(real: str, ours: str) -> str:
    start = max(len(commonprefix([real, ours])) - 15, 0)  # noqa: RUF071 - not paths
    return (
        f"real has {real[start : start + 45]!r} of {len(real)} characters, "
        f"simulated has {ours[start : start + 45]!r} of {len(ours)}"
    )
