"""The CoDev app: its Skill Hub and its Work sandbox."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.paths import basename, posix
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.verdict import DOCUMENTED
from pytest_skills.world.running.session import Server
from pytest_skills.world.tree import StrPath
from pytest_skills.world.world import World

IMAGE_FOLDER = "/opt/codev-skills"
# Word, Excel, PowerPoint and PDF. Their names are inferred.
IMAGE_SKILLS = ("docx", "xlsx", "pptx", "pdf")
SCOPES = ("project", "home")


class Codev(Server):
    _evidence = DOCUMENTED

    def __init__(
        self,
        world: World,
        client: Client,
        place: Place,
        *,
        sandbox: bool = False,
        mounts: Sequence[StrPath] = (),
    ) -> None:
        __tracebackhide__ = True
        if mounts and not sandbox:
            raise SkillsError("mounts need sandbox=True")
        super().__init__(world, client, place)
        self._mounts = {f"/mnt/{basename(real)}": real for real in map(world.resolve, mounts)}
        self._guest: str | None = None
        self.home = world.home
        if sandbox:
            self._guest = posix(tempfile.mkdtemp(dir=world.folder("/var/lib/codev")))
            self.home = Path(self._guest, "home/user")
            for name in IMAGE_SKILLS:
                world.skill(Path(f"{self._guest}{IMAGE_FOLDER}/{name}"))
            self.reset()

    def hub_install(
        self,
        *names: str,
        scope: Literal["project", "home"] = "project",
        also_for: Sequence[str] = (),
    ) -> None:
        """Install one skill or a stack, which refreshes the list at once."""
        __tracebackhide__ = True
        if scope not in SCOPES:
            raise SkillsError(unknown("scope", scope, SCOPES))
        base = self.home if scope == "home" else self._world.project
        for name in names:
            for_claude = base / ".claude/skills" / name
            if "codex" not in also_for:
                self._world.skill(for_claude)
                continue
            shared = self._world.skill(base / ".agents/skills" / name)
            if "claude-code" in also_for and not for_claude.exists():
                self._world.symlink(for_claude, shared)
        # Whether this also picks up manual edits is not stated; we take it for a whole scan.
        self._held = {self._place.cwd: self._scan(self._place)}

    def reset(self) -> None:
        """Clear the sandbox's home and restart it. Its mounts are kept."""
        __tracebackhide__ = True
        if self._guest is None:
            raise SkillsError("only a sandbox can be reset; launch with sandbox=True")
        shutil.rmtree(self.home, ignore_errors=True)
        config = json.dumps({"skills": {"paths": [IMAGE_FOLDER]}})
        self._world.file(self.home / ".config/codev/codev.json", config)
        self.restart()

    def _scan(self, place: Place) -> Scan:
        if self._guest is None:
            return super()._scan(place)
        mounts = {"/workspace": place.project, **self._mounts}
        inside = place._replace(
            root=self._guest,
            home=posix(self.home),
            mounts={**mounts, IMAGE_FOLDER: self._guest + IMAGE_FOLDER},
        )
        return Scan.run(self._client, inside, Disk(self._guest, *mounts.values()))


SESSION = Codev
