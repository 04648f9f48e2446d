"""The earlier states that a run is held to: the file of expected skills, and the side `since`."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.base.records import Report, combined
from pytest_skills.expectations.expected_file import find_expected
from pytest_skills.repository.repository import Repository
from pytest_skills.settings.options import CheckOptions

if TYPE_CHECKING:
    from pytest_skills.compare.expected import Expected
    from pytest_skills.compare.sides import Side
    from pytest_skills.compare.since import Since
    from pytest_skills.compare.started import Started
    from pytest_skills.compare.still_named import StillNamed


class Baselines:
    """Most runs have neither, and then import nothing that compares."""

    def __init__(
        self,
        folders: list[Path],
        options: CheckOptions,
        *,
        has_artifacts: bool = False,
        is_release: bool = False,
    ) -> None:
        """Raises SkillsError for a malformed file. A published release is not held to the file."""
        self._folders, self._options = folders, options
        self._is_package = has_artifacts or is_release
        self.expected: Expected | None = None
        self._check_old: Callable[[], Side] | None = None
        self._since: Since | None = None
        if not is_release and any(map(find_expected, folders)):
            from pytest_skills.compare import expected

            self.expected = expected.Expected.of(folders, options, has_artifacts=has_artifacts)

    def prepare_since(
        self,
        progress: Callable[[str], None] = lambda work: None,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> None:
        """Find the side `since`, or raise SkillsError. `meanwhile` is done while git exports it."""
        if self._options.since:
            from pytest_skills.compare.sides import Sides

            sides = Sides(self._folders, self._options, progress)
            self._check_old = sides.prepare(self._options.since, meanwhile, from_merge_base=True)

    def since(self) -> "Since | None":
        """Return the side `since`, which is checked at the first call."""
        if self._check_old and not self._since:
            from pytest_skills.compare import since

            self._since = since.Since(self._check_old(), self._options)
        return self._since

    def mark_known(self, report: Report) -> Report:
        if self.expected:
            self.expected.mark_known(report)
        if since := self.since():
            since.mark_known(report)
            self._still_named.fail_taken_away(report, since.state)
        if self.expected:
            self._still_named.fail_taken_away(report, self.expected.file.state)
        return report

    def against_expected(self, report: Report, skills: set[str] | None = None) -> Report:
        return self.expected.compare(report, self._started(), skills) if self.expected else Report()

    def against_since(self, report: Report) -> Report:
        since = self.since()
        if since is None:
            return Report()
        from pytest_skills.compare.sides import Side

        new, has_file = Side("", report, self._is_package), self.expected is not None
        compared = since.compare(new, self._started(), has_expected_file=has_file)
        if has_file or self._is_package:
            return compared
        return combined([compared, self._still_named.calls_to_removed(compared, report)])

    def judged(self, report: Report) -> Report:
        """Return the whole report of a run, with what is known marked and what is lost added."""
        if not (self.expected or self._check_old):
            return report
        self.mark_known(report)
        return combined([report, self.against_expected(report), self.against_since(report)])

    @cached_property
    def _still_named(self) -> "StillNamed":
        from pytest_skills.compare.still_named import StillNamed

        return StillNamed(self._folders, self._options)

    def _started(self) -> "Started":
        from pytest_skills.compare.started import started_in

        # The repository is read again only if a directory has lost a skill.
        ask = cache(lambda: started_in(Repository(self._folders[0], self._options), self._options))
        return lambda directory, client: ask()(directory, client)
