"""A Claude Code session."""

from collections.abc import Sequence

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.paths import within
from pytest_skills.clients.claude_code.settings import read_settings
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.settings import strings
from pytest_skills.world.running.session import Session
from pytest_skills.world.tree import StrPath
from pytest_skills.world.world import World

SURFACES = ("cli", "vscode")


class ClaudeCode(Session):
    def __init__(
        self,
        world: World,
        client: Client,
        place: Place,
        *,
        surface: str = "cli",
        flags: Sequence[str] = (),
    ) -> None:
        __tracebackhide__ = True
        if surface not in SURFACES:
            raise SkillsError(unknown("surface", surface, SURFACES))
        super().__init__(world, client, place._replace(flags=tuple(flags)))
        self._surface = surface

    def add_dir(self, folder: StrPath) -> None:
        """The `/add-dir` command."""
        __tracebackhide__ = True
        if self._surface == "vscode":
            raise SkillsError(
                "/add-dir is unavailable in the VS Code extension (reported by a user, not"
                " measured); put the skill, or a link to it, in ~/.claude/skills"
            )
        if not self._world.path(folder).is_dir():
            raise SkillsError(f'/add-dir: "{folder}" is not a folder')
        added = (*self._place.later_dirs, self._world.resolve(folder))
        self._place = self._place._replace(later_dirs=added)

    def can_read(self, path: StrPath) -> bool:
        """Whether `path` exists, and the session may read it without asking."""
        place, real = self._place, self._world.resolve(path)
        scan = self._scan(place)
        permitted = strings(read_settings(scan).get("permissions", "additionalDirectories"))
        folders = [place.cwd, *place.add_dirs, *place.later_dirs]
        folders += [scan.disk.resolve(place.locate(each, tilde=True)) for each in permitted]
        return scan.disk.exists(real) and any(within(real, folder) for folder in folders)

    def read(self, path: StrPath) -> str:
        """Have the model read a file, which wakes nested skills and those with `paths`."""
        __tracebackhide__ = True
        if not self.can_read(path):
            raise SkillsError(f'"{path}" is missing, or outside the session\'s folders')
        read = (*self._place.files_read, self._world.resolve(path))
        self._place = self._place._replace(files_read=read)
        return self._world.path(path).read_text("utf-8", "replace")


SESSION = ClaudeCode
