"""The one place that decides whether something fails, warns or passes in silence."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pytest_skills.base.codes import CODES, NOT_CHECKED, OUT_OF_REACH, Level
from pytest_skills.base.records import Finding, Report
from pytest_skills.clients.registry import SPEC_AGENT
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.verdict import MEASURED
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.delivery import Basis, Delivery
from pytest_skills.settings.options import CheckOptions

# Warnings that can be mended without a guess at what the author wants.
_PLAINLY_UNMEANT = frozenset(
    {"bad-frontmatter", "description-misread", "missing-name", "wrong-file-name", "bad-config"}
    | {"guard-lost", "not-executable", "line-ends", "path-does-not-hold"}
)
_OF_THE_FILE_ITSELF = (
    *("bad-frontmatter", "missing-name", "missing-description", "wrong-file-name"),
    *("broken-link", "could-not-check"),
)
# With these, a delivery did not select the skill. With any other, it took the skill and broke it.
_UNSELECTED = (*OUT_OF_REACH, "not-in-artifact", "not-installed")

Show = Callable[[str], str]


def grade(
    subject: Subject,
    options: CheckOptions,
    show: Show,
    results: Sequence[DeliveryResult] = (),
    faults: Iterable[Observation] = (),
    delivery: Delivery | None = None,
) -> Report:
    """Return the subject's findings at their final level, and the use of its exemptions.

    `faults` are the subject's own, or those of `delivery`.
    """
    words = _Wording(subject, show)
    found = [finding for result in results for finding in _on_delivery(result, results, words)]
    found += [words.of_fault(_fault_level(fault), fault, delivery) for fault in faults]
    report = Report()
    told: dict[tuple[str, str], Finding] = {}
    for finding in sorted(found, key=lambda finding: finding.level != "fail"):
        # Of two that read alike, the graver comes first and stays.
        if told.setdefault((finding.headline, finding.cause), finding) is not finding:
            continue
        if entries := options.exemptions.matching(subject.spellings, finding.code):
            for entry in entries:
                report.exempted[entry] = report.exempted.get(entry, 0) + 1
            continue
        if options.strict and finding.level == "warn":
            finding.level, finding.is_strict_only = "fail", True
        report.findings.append(finding)
    return report


def _on_delivery(
    result: DeliveryResult, results: Sequence[DeliveryResult], words: "_Wording"
) -> Iterator[Finding]:
    delivery, claim = result.delivery, result.expectation.claim
    for level, seen in _levels(result):
        if delivery.is_assumed and _is_told_already(seen, result, results):
            continue
        level = "warn" if delivery.is_assumed else level
        finding = (words.of_answer if seen.client else words.of_fault)(level, seen, result=result)
        may_be_meant = level == "fail" and claim.basis < Basis.DEMANDED and not seen.about
        finding.left_out = may_be_meant and seen.code in _UNSELECTED and delivery.leaves_out(claim)
        yield finding


def _levels(result: DeliveryResult) -> Iterator[tuple[Level, Observation]]:
    yield from ((_fault_level(fault), fault) for fault in result.faults)
    targets, any_of, _ = result.expectation.audience
    troubled = [answer for answer in result.answers if not answer.is_fine]
    is_served = any(a.client in any_of and a.brings_description for a in result.answers)
    if any_of and not (targets or is_served):
        yield "fail", _of_no_agent(troubled)
        return
    for answer in troubled:
        if level := _answer_level(answer, result, is_served and answer.client in any_of):
            yield level, answer
    yield from (("warn", remark) for remark in result.remarks)


def _fault_level(fault: Observation) -> Level:
    if fault.is_suspected:
        return "warn"
    return "fail" if fault.is_loss else CODES[fault.code].level


def _answer_level(answer: Observation, result: DeliveryResult, has_stand_in: bool) -> Level | None:
    if answer.step == "packed" or answer.code == NOT_CHECKED or not result.is_in_use(answer.client):
        return None
    if result.expectation.is_page and answer.code in (*OUT_OF_REACH, "shadowed"):
        return None
    if not result.is_target(answer.client):
        return None if _never_looks(answer) else "warn"
    return "warn" if answer.code == "duplicate" or answer.is_suspected or has_stand_in else "fail"


def _never_looks(answer: Observation) -> bool:
    """Return whether the client passes the place by, as consumers do unless a package opts in."""
    is_consumer = bool(answer.client and answer.client.ecosystems)
    return answer.code == "outside-search-path" or (answer.code == "bad-config" and is_consumer)


def _of_no_agent(troubled: list[Observation]) -> Observation:
    # The spec's own reader gives the plainest cause.
    plainest = min(troubled, key=lambda answer: str(answer.client) != SPEC_AGENT)
    assert plainest.problem
    is_unknown = plainest.code == "could-not-check"
    effect = "could not be checked" if is_unknown else "is loaded by no agent with its description"
    problem = plainest.problem._replace(evidence=plainest.evidence)
    return Observation(None, problem, effect=effect, is_loss=True)


def _is_told_already(
    seen: Observation, assumed: DeliveryResult, results: Sequence[DeliveryResult]
) -> bool:
    """Return whether a delivery that is more than assumed has shown the same trouble."""
    others = [result for result in results if not result.delivery.is_assumed]
    if seen.about:
        return any(fault.about == seen.about for result in others for fault in result.faults)
    troubled = [a for result in others for a in result.answers_in_use if not a.is_fine]
    if seen.client is None:
        return any(answer.code in _OF_THE_FILE_ITSELF for answer in troubled)
    if seen.step == "installed":
        is_lost_anyway = any(assumed.is_target(answer.client) for answer in troubled)
        return is_lost_anyway and seen.code in _OF_THE_FILE_ITSELF
    return seen.step == "loaded" and any(answer.client == seen.client for answer in troubled)


class _Wording:
    """Makes a finding of what was observed, at the level that it is given."""

    def __init__(self, subject: Subject, show: Show) -> None:
        self._subject = subject
        self._show = show

    def of_fault(
        self,
        level: Level,
        fault: Observation,
        delivery: Delivery | None = None,
        result: DeliveryResult | None = None,
    ) -> Finding:
        assert fault.problem
        finding = self._finding(level, fault, fault.effect, result.delivery if result else delivery)
        finding.evidence = fault.problem.evidence or f"{MEASURED} on the files themselves"
        return finding

    def of_answer(self, level: Level, answer: Observation, result: DeliveryResult) -> Finding:
        effect = f"{answer.effect} {result.delivery.via}".rstrip()
        finding = self._finding(level, answer, effect, result.delivery)
        # An installer that serves several clients loses a skill for all of them at once.
        is_for_all = answer.step == "installed" and len(result.answers) > 1
        finding.client = None if is_for_all else str(answer.client)
        finding.evidence = answer.evidence
        return finding

    def _finding(
        self, level: Level, seen: Observation, effect: str, delivery: Delivery | None
    ) -> Finding:
        subject, problem = self._subject, seen.problem
        assert problem
        line, real_file = problem.own_line, problem.at.file or subject.source
        edits = problem.edits if level == "fail" or problem.code in _PLAINLY_UNMEANT else ()
        finding = Finding(
            level,
            problem.code,
            subject.name,
            subject.path,
            seen.subject or subject.shown,
            effect,
            f"{subject.shown}:{line} {problem.cause}" if line else problem.cause,
            problem.fix,
            artifact=seen.artifact,
            file=self._show(real_file) if real_file else None,
            line=problem.at.line,
            real_file=real_file,
            about=seen.about,
            fixable=bool(edits),
            edits=edits,
        )
        if delivery:
            finding.route, finding.delivery = delivery.route, delivery.name
            finding.artifact, finding.via = delivery.artifact, delivery.via
            finding.command = delivery.command if subject is delivery.subject else None
        return finding
