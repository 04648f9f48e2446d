"""The one place that decides whether something fails, warns or passes in silence."""

from collections.abc import Callable, Iterable, Iterator

from pytest_skills.base.codes import Level
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import Finding, Report
from pytest_skills.clients.registry import SPEC_AGENT
from pytest_skills.discovery.verdict import MEASURED
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.ask import brings_description
from pytest_skills.routes.model import ClientResult, Defect, Journey
from pytest_skills.settings.options import CheckOptions

# Defects that lose a skill, or leave it unproved. Any other only warns.
_FAILING_DEFECTS = frozenset(
    {"not-in-artifact", "file-not-in-artifact", "could-not-check", "no-such-skill"}
    | {"spec-violation", "upload-refused"}
)

# Warnings that can be mended without a guess at what the author wants.
_PLAINLY_UNMEANT = frozenset(
    {"bad-frontmatter", "description-misread", "missing-name", "wrong-file-name", "bad-config"}
    | {"guard-lost", "not-executable", "line-ends"}
)

Show = Callable[[str], str]


def grade(
    subject: Subject,
    options: CheckOptions,
    show: Show,
    journeys: Iterable[Journey] = (),
    defects: Iterable[Defect] = (),
) -> Report:
    """The subject's findings at their final level, failures first, and its exemptions' use."""
    words = _Wording(subject, show)
    found = [finding for journey in journeys for finding in _on_journey(journey, words)]
    found += [words.of_defect(_defect_level(defect), defect) for defect in defects]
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
        if options.strict:
            finding.level = "fail"
        report.findings.append(finding)
    return report


def _on_journey(journey: Journey, words: "_Wording") -> Iterator[Finding]:
    for defect in journey.defects:
        yield words.of_defect(_defect_level(defect), defect, journey)
    if journey.any_client_will_do and not any(map(brings_description, journey.results)):
        yield words.of_no_client("fail", journey)
        return
    for result in journey.results:
        if level := _result_level(result):
            yield words.of_result(level, result, journey)
    for remark in journey.remarks:
        yield words.of_result("warn", remark, journey)


def _defect_level(defect: Defect) -> Level:
    is_loss = defect.is_loss or defect.problem.code in _FAILING_DEFECTS
    return "fail" if is_loss and not defect.is_doubtful else "warn"


def _result_level(result: ClientResult) -> Level | None:
    if result.is_fine or not result.in_use or result.is_told_elsewhere or result.step == "packed":
        return None
    if not result.is_target:
        return None if _never_looks(result) else "warn"
    return "warn" if result.code == "duplicate" or result.is_excused else "fail"


def _never_looks(result: ClientResult) -> bool:
    """Whether the client passes the place by, as a consumer does a package that did not opt in."""
    is_consumer = bool(result.client.ecosystems)
    return result.code == "outside-search-path" or (result.code == "bad-config" and is_consumer)


class _Wording:
    """Makes a finding of what was observed, at the level that it is given."""

    def __init__(self, subject: Subject, show: Show) -> None:
        self._subject = subject
        self._show = show

    def of_defect(self, level: Level, defect: Defect, journey: Journey | None = None) -> Finding:
        finding = self._finding(level, defect.subject, defect.effect, defect.problem, journey)
        finding.evidence = defect.problem.evidence or f"{MEASURED} on the files themselves"
        finding.about, finding.exemption = defect.about, defect.exemption
        finding.artifact = defect.artifact or finding.artifact
        return finding

    def of_result(self, level: Level, result: ClientResult, journey: Journey) -> Finding:
        assert result.problem
        effect = f"{result.effect} {journey.via}".rstrip()
        finding = self._finding(level, self._subject.shown, effect, result.problem, journey)
        # An installer that serves several clients loses a skill for all of them at once.
        is_installers = result.step == "installed"
        finding.client = None if is_installers and len(journey.results) > 1 else str(result.client)
        finding.evidence = result.evidence
        return finding

    def of_no_client(self, level: Level, journey: Journey) -> Finding:
        # The spec's own reader gives the plainest cause.
        troubled = (result for result in journey.results if not result.is_fine)
        plainest = min(troubled, key=lambda result: result.client.name != SPEC_AGENT)
        finding = self.of_result(level, plainest, journey)
        is_unknown = plainest.code == "could-not-check"
        finding.effect = (
            "could not be checked" if is_unknown else "is loaded by no agent with its description"
        )
        finding.client = None
        return finding

    def _finding(
        self, level: Level, start: str, effect: str, problem: Problem, journey: Journey | None
    ) -> Finding:
        subject, line = self._subject, problem.own_line
        real_file = problem.at.file or subject.source
        edits = problem.edits if level == "fail" or problem.code in _PLAINLY_UNMEANT else ()
        return Finding(
            level,
            problem.code,
            subject.name,
            subject.path,
            start,
            effect,
            f"{subject.shown}:{line} {problem.cause}" if line else problem.cause,
            problem.fix,
            route=journey.route if journey else None,
            artifact=journey.artifact if journey else None,
            file=self._show(real_file) if real_file else None,
            line=problem.at.line,
            real_file=real_file,
            fixable=bool(edits),
            edits=edits,
        )
