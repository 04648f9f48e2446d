"""For a client that keeps to an order of folders, and within one lets either namesake win."""

from pathlib import Path

from pytest_skills.discovery.scan import Scan
from pytest_skills.real.question import Answer


def is_rival_or_twin(real: Answer, ours: Answer, scan: Scan) -> bool:
    """Whether the two raced, or have the same text, which is no race to the simulator."""
    if scan.code(real.key) == scan.code(ours.key) == "ambiguous":
        return True
    return scan.disk.content(real.key) == scan.disk.content(ours.key)


def likelier_copy(answer: Answer, scan: Scan) -> Answer:
    """Whichever won this time, the simulator's choice is what we record."""
    skill = scan.named(answer.name)
    if skill is None:
        return answer
    ours = answer._replace(folder=Path(skill.folder))
    return ours if is_rival_or_twin(answer, ours, scan) else answer
