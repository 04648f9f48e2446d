"""One folder under test: each of its deliveries is followed, and the results are graded."""

from collections.abc import Iterator
from functools import cached_property
from itertools import filterfalse

from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.paths import lineage, parent, within
from pytest_skills.base.records import DeliveryRecord, Report, SkillRecord, combined
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.engine.grade import grade
from pytest_skills.engine.model_list import record_lists, with_remarks
from pytest_skills.engine.partial_checkout import may_be_listed_out_of_sight, why_not_judged
from pytest_skills.engine.recording import (
    codes_by_client,
    passed_over,
    purposes_of,
    record_outcomes,
)
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.engine.unfollowed import listed
from pytest_skills.expectations.table import Expectation, Table
from pytest_skills.fixes.planning import FixPlanning
from pytest_skills.repository import samples
from pytest_skills.repository.find_skills import skill_at
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.repository.misnamed import MisnamedFile
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.repository.unfollowed import Unfollowed
from pytest_skills.routes.context import Context
from pytest_skills.routes.copy import Copying
from pytest_skills.routes.delivery import Basis, Claim, Delivery, Scope
from pytest_skills.routes.questions import Question
from pytest_skills.routes.registry import ROUTES
from pytest_skills.rules import git
from pytest_skills.rules.file_name import wrong_file_name
from pytest_skills.rules.registry import RULES
from pytest_skills.rules.rule import Judged


class Project:
    def __init__(self, context: Context) -> None:
        """List the deliveries and what each covers, which builds nothing."""
        self.context, self.options = context, context.options
        self.repository, self.skills = context.repository, context.contents.skills
        self.routes = [route(context) for route in ROUTES]
        self.table = Table(context.contents, self.routes)
        self.deliveries = [delivery for route in self.routes for delivery in route.deliveries()]
        for skill in list(self.table.claims):
            is_shipped = "shipped" in self.purposes(skill)
            if not is_shipped and git.is_build_output(self.repository, skill):
                skill.passed_over = samples.GENERATED
        self.skipped = {skill: why for skill in self.skills if (why := self._why_skipped(skill))}
        self.checked = [skill for skill in self.skills if skill not in self.skipped]
        self._rules = [rule(context.contents, self.options) for rule in RULES]
        self._fix_planning = FixPlanning(context, lambda: bool(self.unfollowed))
        self._copying = Copying(context)
        self._arrivals: dict[Delivery, set[str]] = {}

    def purposes(self, skill: FoundSkill) -> list[str]:
        """Return the skill's purposes, as far as they are known before anything is packed."""
        if skill.passed_over:
            return ["other"]
        claims = self.table.claims[skill]
        return purposes_of({c.delivery.purpose for c in claims if c.basis >= Basis.BELOW})

    def results(self, skill: FoundSkill) -> list[DeliveryResult]:
        """Return what becomes of the skill on each of its deliveries."""
        results = [self._follow(expectation) for expectation in self.table.expected(skill)]
        results = [*filterfalse(may_be_listed_out_of_sight, results)]
        if not any(map(self._reaches_a_client, results)):
            packed = (result.delivery.rewritten(result.expectation.claim) for result in results)
            # An installer is tried only for a skill that no delivery has at all.
            is_loose = all(result.delivery.scope is Scope.EXTRA for result in results)
            tried = map(self._follow, self.table.fallbacks(skill) if is_loose else ())
            results.append(self._as_if_copied(next(filter(None, packed), skill)))
            results += filterfalse(may_be_listed_out_of_sight, tried)
        return [self._with_edits(result, results) for result in with_remarks(skill, results)]

    def check(self, skill: FoundSkill) -> Report:
        results = self.results(skill)
        report = self._report(skill, results)
        claims = {(r.delivery.route, r.delivery.name): r.expectation.claim for r in results}
        for finding in report.findings:
            claim = claims.get((finding.route or "", finding.delivery or ""))
            is_unpacked = finding.code == "not-in-artifact" and claim and claim.basis is Basis.BELOW
            if claim and (finding.left_out or is_unpacked):
                finding.may_be_meant = True
                if folder := self._folder_left_out(skill, claim.delivery):
                    finding.exemption = f"{finding.code}:{folder}"
        return report

    def check_made(self, claim: Claim) -> Report:
        """Return the report on a skill that a delivery has, and that has no source here."""
        skill, delivery = claim.skill, claim.delivery
        if entries := self.options.exemptions.matching(skill.spellings):
            return Report(exempted=dict.fromkeys(entries, 1))
        results = [self._follow(Expectation(claim, delivery.audience(claim)))]
        if not self._reaches_a_client(results[0]):
            results.append(self._as_if_copied(skill))
        report = self._report(
            skill, [self._with_edits(r, results) for r in with_remarks(skill, results)]
        )
        report.skills[0].artifact = delivery.artifact
        return report

    def check_delivery(self, delivery: Delivery) -> Report:
        """Return all about a delivery that the checks of the repository's skills leave out."""
        assert delivery.subject
        owed = (claim.skill for claim in self.table.claims_of(delivery))
        expected = (e for s in owed if s not in self.skipped for e in self.table.expected(s))
        faults = [*delivery.faults(has_skills=any(e.claim.delivery is delivery for e in expected))]
        if faults and (unjudged := why_not_judged(delivery)):
            return Report(not_checked=[unjudged])
        faults += delivery.why_unused() if self.table.is_unused(delivery) else ()
        show = self.repository.show
        own = grade(delivery.subject, self.options, show, faults=faults, delivery=delivery)
        return combined([own, delivery.notes(), *map(self.check_made, delivery.made_skills())])

    def check_misnamed(self, misnamed: MisnamedFile) -> Report:
        """Return the report on a file that lies where a delivery looks for a SKILL.md."""
        repository, (file, name, target) = self.repository, misnamed
        assert target
        subject = skill_at(repository, file)
        subject.path = repository.show(parent(target))
        subject.spellings = repository.spellings([parent(target), file])
        if entries := self.options.exemptions.matching(subject.spellings):
            return Report(exempted=dict.fromkeys(entries, 1))
        seen = wrong_file_name(repository, file, target)
        assert seen.problem
        seen = seen._replace(problem=self._fix_planning.with_safe_moves(seen.problem))
        report = grade(subject, self.options, repository.show, faults=[seen])
        report.skills.append(SkillRecord(name, subject.path, ["collection"]))
        return report

    @cached_property
    def unfollowed(self) -> list[Unfollowed]:
        """Return the ways that were not followed. They are about the whole repository."""
        is_whole = self.repository.root == self.repository.top and not self.context.artifacts
        return [way for route in self.routes for way in route.unfollowed()] if is_whole else []

    def passed_over(self) -> Report:
        parts = [Report(not_checked=list(self.context.contents.not_checked(self.checked)))]
        parts[0].not_checked += listed(self.unfollowed, self.repository)
        parts[0].is_partial = self._may_have_hidden_skills()
        parts[0].deliveries = [
            DeliveryRecord(delivery.route, delivery.name, delivery.is_wholly_checked())
            for delivery in self.deliveries
            if not delivery.is_assumed
        ]
        for skill, reason in self.skipped.items():
            parts.append(passed_over(skill, reason, self.purposes(skill)))
            if reason == samples.EXEMPT:
                entries = self.options.exemptions.matching(skill.spellings)
                parts[-1].exempted = dict.fromkeys(entries, 1)
        return combined(parts)

    def questions(self, skills: list[FoundSkill] | None = None) -> Iterator[Question]:
        """Yield what to ask the real programs about these skills, or about every delivery."""
        claims: dict[Delivery, list[Claim]] = {d: [] for d in self.deliveries if skills is None}
        for skill in self.checked if skills is None else skills:
            for result in self.results(skill):
                claims.setdefault(result.delivery, []).append(result.expectation.claim)
        asked = (q for delivery, own in claims.items() for q in delivery.questions(own))
        yield from dict.fromkeys(asked)

    def installed_from_git(self) -> Iterator[tuple[str, str]]:
        """Yield the route of each install that was made, with each skill's name that it brought."""
        by_file: dict[str, list[FoundSkill]] = {}
        for skill in self.skills:
            by_file.setdefault(skill.disk.resolve(skill.file), []).append(skill)
        for install in self.context.installs.made():
            brought = (skill for file in install.brought for skill in by_file.get(file, ()))
            yield from ((install.installer.route, skill.name) for skill in brought)

    def forget(self) -> None:
        """Drop what was read, which would slow pytest's closing garbage collections."""
        self.repository.disk.forget()
        self.context.installs.forget()

    def _may_have_hidden_skills(self) -> bool:
        """Return whether a partial checkout hides a place from which a delivery takes skills."""
        hidden, disk = hidden_in(self.repository), self.repository.disk
        if hidden.sparse_files or not hidden.submodules:
            return bool(hidden.sparse_files)
        found = self.context.contents.plugins.by_system.values()
        places = [place for plugins in found for plugin in plugins for place in plugin.reaches]
        places += map(disk.link_target, self.repository.inventory.broken_links)
        return any(
            "skills" in self.repository.relative(folder).split("/")
            or any(within(place, folder) or within(folder, place) for place in places)
            for folder in hidden.submodules
        )

    def _follow(self, expectation: Expectation) -> DeliveryResult:
        observed = expectation.claim.delivery.observe(expectation.claim, self._onlookers)
        return DeliveryResult.of(expectation, observed, self.context.in_use)

    def _as_if_copied(self, skill: FoundSkill) -> DeliveryResult:
        claim = Claim(self._copying, skill, skill.folder, Basis.DEMANDED)
        return self._follow(Expectation(claim, self._copying.audience(claim)))

    def _with_codes_if_copied(self, skill: FoundSkill, codes: dict[str, str]) -> dict[str, str]:
        """Return `codes` in the agents' order, with a copy's code for each agent that has none."""
        agents = self.context.agents
        answers = self._copying.answers(skill, [a for a in agents if str(a) not in codes])
        known = {str(a.client): a.code for a in answers if a.code != NOT_CHECKED} | codes
        return {name: known[name] for name in map(str, agents) if name in known} | codes

    @cached_property
    def _onlookers(self) -> list[Client]:
        """Return the agents in use or, for a report that is stored, all that it has a code for."""
        agents, in_use = self.context.agents, self.context.in_use
        return agents if self.options.wants_every_code else [a for a in agents if str(a) in in_use]

    def _reaches_a_client(self, result: DeliveryResult) -> bool:
        """Return whether a client's answer on this delivery will tell of the skill's own file."""
        codes = {answer.code for answer in result.answers if result.is_target(answer.client)}
        spellings = result.expectation.claim.skill.spellings
        if codes == {"not-in-artifact"} and self.options.exemptions.matching(spellings, *codes):
            return False
        # Where nothing is packed on purpose, the package still stands for its clients.
        untold = {"could-not-check", NOT_CHECKED} if self.context.packing else {"could-not-check"}
        return result.delivery.scope is not Scope.EXTRA and bool(codes - untold)

    def _with_edits(self, result: DeliveryResult, results: list[DeliveryResult]) -> DeliveryResult:
        deliveries = [other.delivery for other in results]
        claim, has_no_target = result.expectation.claim, not result.expectation.audience.targets

        def planned(seen: Observation) -> Observation:
            if seen.problem is None:
                return seen
            is_target = result.is_target(seen.client)
            # Most clients never look at most places, which is no finding.
            is_told = is_target or seen.code != "outside-search-path"
            if seen.client and not (is_told and (has_no_target or result.is_in_use(seen.client))):
                return seen
            return seen._replace(
                problem=self._fix_planning.planned(seen, claim, is_target, deliveries)
            )

        answers, faults = ([*map(planned, seen)] for seen in (result.answers, result.faults))
        return result._replace(
            answers=answers, faults=faults, remarks=tuple(map(planned, result.remarks))
        )

    def _report(self, skill: FoundSkill, results: list[DeliveryResult]) -> Report:
        options, codes = self.options, codes_by_client(results)
        judged, has_source = self._judged(skill, results, codes), skill in self.table.claims
        rules = (rule for rule in self._rules if has_source or not rule.needs_source)
        faults = [fault for rule in rules for fault in rule.faults(judged)]
        report = grade(skill, options, self.repository.show, results, faults)
        purposes = purposes_of({result.delivery.purpose for result in results})
        is_copied = any(result.delivery is self._copying for result in results)
        if options.wants_every_code and purposes == ["collection"] and not is_copied:
            # A stored report has every agent's code for such a skill, however it is installed.
            codes = self._with_codes_if_copied(skill, codes)
        report.skills.append(SkillRecord(skill.name, skill.path, purposes, codes))
        if options.wants_details:
            report.skills[0].description = as_authored(skill.disk, skill.file).description or ""
        if options.wants_digests and has_source:
            ignored, names = (
                self.repository.ignored_by_git,
                self.context.contents.files_in(skill.folder).names,
            )
            report.skills[0].real_folder = skill.folder
            report.skills[0].files = [n for n in names if not ignored(f"{skill.folder}/{n}")]
        record_outcomes(report, skill, results, in_detail=options.wants_details)
        self._drop_uncommitted(report, results)
        record_lists(report, results)
        notes = [n for r in results if (n := r.delivery.skill_notes(r.expectation.claim))]
        return combined([report, *notes]) if notes else report

    def _drop_uncommitted(self, report: Report, results: list[DeliveryResult]) -> None:
        """Note that nobody else gets a skill which is read in place, and which git ignores."""
        for result in results:
            claim, delivery = result.expectation.claim, result.delivery
            is_in_place = delivery.scope is Scope.LOCAL or delivery is self._copying
            if is_in_place and self.repository.ignored_by_git(f"{claim.folder}/{SKILL_FILE}"):
                for outcome in (o for o in report.outcomes if o.delivery == delivery.name):
                    outcome.reach = ""

    def _judged(
        self, skill: FoundSkill, results: list[DeliveryResult], codes: dict[str, str]
    ) -> Judged:
        answers = [answer for result in results for answer in result.answers_in_use]
        in_use = [answer.client for answer in answers if answer.client]
        claims = self.table.claims.get(skill, ())
        return Judged(
            skill,
            clients=[*in_use, *(a for a in self._onlookers if str(a) in self.context.in_use)],
            unserved={client.name for client in in_use if codes.get(str(client)) != "found"},
            codes={answer.code for answer in answers},
            is_made_on_the_way=lambda name: all(
                result.delivery.makes(result.expectation.claim, name)
                for result in results
                if not result.delivery.is_assumed
            ),
            is_in_a_package=any(
                claim.delivery.purpose == "shipped"
                and (claim.basis > Basis.INSIDE or claim.delivery.holds(claim))
                for claim in claims
            ),
        )

    def _why_skipped(self, skill: FoundSkill) -> str | None:
        if skill.passed_over:
            return skill.passed_over
        if self.options.exemptions.matching(skill.spellings):
            return samples.EXEMPT
        is_given = any(claim.delivery.needs for claim in self.table.claims[skill])
        return samples.NOT_GIVEN if self.purposes(skill) == ["shipped"] and not is_given else None

    def _folder_left_out(self, skill: FoundSkill, delivery: Delivery) -> str | None:
        """Return the highest folder above the skill from which the delivery brings nothing."""
        brought = self._folders_with_arrivals(delivery)
        root = self.repository.root
        empty = [s for s in lineage(parent(skill.folder)) if within(s, root) and s not in brought]
        return self.repository.relative(empty[-1]) if empty else None

    def _folders_with_arrivals(self, delivery: Delivery) -> set[str]:
        """Return each folder above a skill that is not simply left out by the delivery."""
        if delivery not in self._arrivals:
            claims = self.table.claims_of(delivery)
            absent = {claim.skill for claim in claims if not delivery.brings(claim)}
            others = (skill for skill in self.checked if skill not in absent)
            above = {step for skill in others for step in lineage(skill.folder)}
            self._arrivals[delivery] = above | {self.repository.root}
        return self._arrivals[delivery]
