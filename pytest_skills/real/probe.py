"""What a client's module in `probes` declares about asking its real program."""

from collections.abc import Callable
from dataclasses import dataclass

from pytest_skills.base.by_name import declared_in
from pytest_skills.discovery.scan import Scan
from pytest_skills.real.client import RealClient
from pytest_skills.real.programs import PROBES
from pytest_skills.real.question import Answer, Offer


@dataclass(frozen=True)
class Probe:
    # Its listing, offline and signed out, without built-in and disabled skills.
    ask: Callable[[RealClient], list[Answer]]
    # What the listing shows beside names.
    shows_folders: bool = True
    shows_descriptions: bool = True
    # An answer as a scenario should record it, where its folder varies or misleads.
    to_record: Callable[[Answer, Scan], Answer] = lambda answer, scan: answer
    # Whether a real answer is as right as the simulator's of that name, which comes second.
    is_interchangeable: Callable[[Answer, Answer, Scan], bool] = lambda real, ours, scan: False
    # The list that it sends its model, in order and without built-in skills.
    ask_model: Callable[[RealClient], list[Offer]] | None = None


def probe_named(name: str) -> Probe:
    probe: Probe = declared_in(PROBES, name, "PROBE")
    return probe
