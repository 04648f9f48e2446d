"""`pytest-skills list` and `why`: the skills as they lie, with nothing packed."""

import json
import os
import shutil
from dataclasses import asdict, replace
from pathlib import Path

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.text import count, printable
from pytest_skills.checks.opinions import Opinion, best_opinion
from pytest_skills.checks.plan import survey
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Result
from pytest_skills.checks.subjects import Subject
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.disk import basename, parent, posix
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import Verdict
from pytest_skills.report.json_report import json_report
from pytest_skills.report.table import table

# Variables that move a client's folder, perhaps out of the home.
_MOVED_BY = (
    *("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME"),
    *("XDG_CONFIG_HOME", "OPENCODE_CONFIG_DIR", "CODEV_CONFIG_DIR"),
)
_OUTSIDE = "outside the project"


class Survey:
    def __init__(self, path: Path, clients: list[str], *, with_home: bool) -> None:
        if not path.is_dir():
            raise SkillsError(f"{path} is not a folder")
        self.repository = Repository(path)
        self.policy = Policy(Registry(), clients=clients)
        self.subjects, _ = survey(self.repository, self.policy)
        self.place, self.disk = self.repository.place(self.repository.root), self.repository.disk
        self.with_home = with_home
        if with_home:
            home = posix(Path.home().resolve())
            self.place = replace(self.place, home=home, env=dict(os.environ))
            moved = (os.environ[name] for name in _MOVED_BY if os.environ.get(name))
            for root in (home, *(posix(os.path.realpath(folder)) for folder in moved)):
                self.disk = self.disk.widened(root)

    def show(self, *, as_json: bool) -> int:
        # Consumers read installed packages, so only an installed project needs their columns.
        installed = self.repository.inventory.in_dependencies or self.disk.exists(
            f"{self.place.cwd}/node_modules"
        )
        scans = self._scans(with_consumers=bool(installed))
        subjects = self._with_those_seen(scans)
        results = [
            self._result(subject, self._opinions(subject, scans))
            for subject in subjects
            if as_json
            or subject.passed_over in (None, _OUTSIDE)
            or any(scan.loaded_at(subject.keys[0]) for scan in scans)
        ]
        if as_json:
            print(json.dumps(json_report(results)))
            return 0
        width = max(60, shutil.get_terminal_size().columns)
        lines = table(results, width, limit=None, judged=False)
        unseen = len(subjects) - len(results)
        rest = f", and {unseen:,} in tests, examples or dependencies" if unseen else ""
        print("\n".join([*lines, f"{count(len(results), 'skill')}{rest}"]))
        return 0

    def why(self, asked: str, *, as_json: bool) -> int:
        scans = self._scans(with_consumers=True)
        subjects = self._with_those_seen(scans)
        folder = self.disk.resolve(posix(os.path.abspath(os.path.expanduser(asked))))
        folders = {
            each.removesuffix(f"/{SKILL_FILE}")
            for each in (folder, self.disk.resolve(self.place.path(asked)))
        }
        listed = {loaded.key for scan in scans for loaded in scan.loaded if loaded.name == asked}
        chosen = [
            subject
            for subject in subjects
            if asked in (subject.name, *map(basename, subject.routes))
            or not listed.isdisjoint(subject.keys)
            or not folders.isdisjoint(map(parent, subject.keys))
        ]
        opinions = [self._opinions(subject, scans) for subject in chosen]
        results = list(map(self._result, chosen, opinions))
        verdicts = [
            {str(opinion.client): _verdict(opinion) for opinion in each} for each in opinions
        ]
        if as_json:
            report = json_report(results)
            for skill, by_client in zip(report["skills"], verdicts, strict=True):
                skill["verdicts"] = {client: asdict(each) for client, each in by_client.items()}
            print(json.dumps(report, indent=2))
        elif not chosen:
            hint = "" if self.with_home else " (--home also looks in your home folder)"
            names = [subject.name for subject in subjects]
            problem = unknown("skill", asked, names[:2000]) if names else "there is no skill here"
            print(printable(f"no-such-skill: {problem[:300]}{hint}"))
        else:
            print("\n\n".join(map(_explanation, results, verdicts)))
        return 0 if chosen else 1

    def _scans(self, *, with_consumers: bool) -> list[Scan]:
        consumers = self.policy.registry.consumers() if with_consumers else []
        clients = self.policy.named or [*self.policy.agents, *consumers]
        return [Scan.run(client, self.place, self.disk) for client in clients]

    def _with_those_seen(self, scans: list[Scan]) -> list[Subject]:
        """The project's skills, and any others that a client reaches."""
        known = {key for subject in self.subjects for key in subject.keys}
        seen = {loaded.key for scan in scans for loaded in scan.loaded}
        seen |= {key for scan in scans for key in scan.rulings}
        searched = {
            self.disk.resolve(folder)
            for scan in scans
            if not scan.client.ecosystems
            for folder in scan.searched
        }
        for folder in searched if self.with_home else ():
            if self.disk.is_folder(folder):
                seen.update(take_inventory(self.disk, folder).skill_files)
        files = (key for key in sorted(seen - known) if basename(key) == SKILL_FILE)
        others = [Subject.at(self.disk, file, _OUTSIDE) for file in files]
        return [*self.subjects, *others]

    def _opinions(self, subject: Subject, scans: list[Scan]) -> list[Opinion]:
        return [best_opinion((scan, key) for key in subject.keys) for scan in scans]

    def _result(self, subject: Subject, opinions: list[Opinion]) -> Result:
        codes = {str(opinion.client): opinion.ruling.code for opinion in opinions}
        return Result(subject.name, self.place.show(subject.folder), subject.purposes, codes)


def _verdict(opinion: Opinion) -> Verdict:
    ruling, loaded = opinion.ruling, opinion.scan.loaded_at(opinion.key)
    hidden = loaded and (loaded.unlisted or loaded.unoffered)
    message = f"line {ruling.line}: {ruling.cause}" if ruling.line else ruling.cause
    fix = ruling.fix
    if hidden and ruling.code == "found":
        message, fix = f"{message}, but {hidden.cause}", hidden.fix
    return Verdict(ruling.code, message, fix, opinion.client.cite(ruling.evidence))


def _explanation(result: Result, verdicts: dict[str, Verdict]) -> str:
    lines = [f"{result.name} ({result.path})"]
    for client, verdict in verdicts.items():
        lines.append(f"  {client}: {verdict.code} ({verdict.evidence})")
        if verdict.fix:
            lines += [f"    cause: {verdict.message}", f"    fix:   {verdict.fix}"]
    return "\n".join(map(printable, lines))
