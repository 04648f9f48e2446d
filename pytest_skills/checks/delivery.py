"""An artifact installed in an empty project, as its consumers see it."""

import re
from pathlib import Path

from pytest_skills.artifacts.model import Artifact, Built
from pytest_skills.base.paths import basename, parent, posix
from pytest_skills.checks.bystanders import why_other
from pytest_skills.checks.opinions import Sheet, best_opinion
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.portability import judge_alone
from pytest_skills.checks.results import Finding
from pytest_skills.clients.registry import built_in
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import json_object, strings, table
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.world.world import World

_NPM_LAYOUT = re.compile(r"(\.[^/]+/)?skills/")
_DEPENDENCY_KEYS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def skills_in(artifact: Artifact) -> dict[str, str | None]:
    """The folder of each skill in it, and why it is passed over, if it is."""
    folders = sorted(parent(name) for name in artifact.files if basename(name) == SKILL_FILE)
    return {folder: why_other(folder) for folder in folders}


class Delivery:
    def __init__(self, built: Built, policy: Policy, folder: Path) -> None:
        self.built = built
        self.artifact = artifact = built.artifact
        self.file_name = artifact.path.name
        self.ecosystem = "npm" if artifact.kind == "npm" else "python"
        self.world = World(folder)
        self.installed = posix(self.world.install(artifact))
        self.disk = Disk(self.world.place.root)
        self._policy = policy
        self._named = policy.named_consumers(self.ecosystem)
        self.consumers = policy.consumers(self.ecosystem)
        self._scans = [Scan.run(each, self.world.place, self.disk) for each in self.consumers]
        self._npm_default = self._usual_npm_consumer()

    def judge(self, sheet: Sheet, folders: list[str]) -> None:
        """`folders` are the installed copies of one skill."""
        keys = [f"{folder}/{SKILL_FILE}" for folder in folders]
        opinions = [best_opinion((scan, key) for key in keys) for scan in self._scans]
        targets = self.targets([folder[len(self.installed) + 1 :] for folder in folders])
        sheet.weigh(opinions, targets, f"once {self.file_name} is installed", self.file_name)
        if targets:
            return
        # The package's own command may serve it, so it need only load wherever that puts it.
        judge_alone(sheet, self.disk, keys[0], self._policy.agents)
        if not any(opinion.scan.loaded_at(opinion.key) for opinion in opinions):
            usual = "skills/" if self.ecosystem == "npm" else "PACKAGE/.agents/skills/"
            sheet.add(
                Finding(
                    "warn",
                    "outside-search-path",
                    f"{sheet.shown} is in {self.file_name}, but no package consumer finds it",
                    f"it is installed as {keys[0][len(self.installed) + 1 :]}",
                    f"ship it in {usual}, unless the package's own command serves it",
                    artifact=self.file_name,
                )
            )

    def targets(self, folders: list[str]) -> list[Client]:
        """A consumer is the default target only of its own layout."""
        if self._named:
            return self._named
        if self.ecosystem == "python":
            in_layout = any("/.agents/skills/" in f"/{folder}/" for folder in folders)
            return [built_in("library-skills")] if in_layout else []
        in_layout = any(_NPM_LAYOUT.match(f"{folder}/") for folder in folders)
        return [built_in(self._npm_default)] if in_layout else []

    def _usual_npm_consumer(self) -> str:
        manifest = json_object(self._scans[0], f"{self.installed}/package.json", bom=True)
        uses_intent = (
            "intent" in manifest
            or "tanstack-intent" in strings(manifest.get("keywords"))
            or any("@tanstack/intent" in table(manifest.get(key)) for key in _DEPENDENCY_KEYS)
        )
        return "intent" if uses_intent else "pmcp"
