"""Holding the simulated list for the model against the one in the real request."""

from collections import Counter
from os.path import commonprefix

from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.real.ask import ask_model
from pytest_skills.real.question import Offer, Question

_MOST_TOLD = 6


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
    real = Counter(offers)
    ours = Counter(offer_of(skill, scan) for skill in scan.loaded if not skill.unoffered)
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
    more = [f"and {len(lines) - _MOST_TOLD} more"] if len(lines) > _MOST_TOLD else []
    return lines[:_MOST_TOLD] + more


def _contrast(real: str, ours: str) -> str:
    start = max(len(commonprefix([real, ours])) - 15, 0)  # noqa: RUF071 - not paths
    return (
        f"real has {real[start : start + 45]!r} of {len(real)} characters, "
        f"simulated has {ours[start : start + 45]!r} of {len(ours)}"
    )
