"""Ask OpenClaw's plugin SDK for the commands that a workspace's skills give."""

import json
import shutil
import sys
from pathlib import Path

from pytest_skills.clients.openclaw.requirements import USUAL_PROGRAMS
from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import LIBRARY, Program
from pytest_skills.real.question import Answer

# Its own command lists no paths, and on first start runs the install scripts that were skipped.
PROGRAM = Program("npm", "openclaw", LIBRARY, oldest_node=(24, 16))

_MARK = "skills: "
_SCRIPT = f"""
import {{ getRuntimeConfig }} from "openclaw/plugin-sdk/runtime-config-snapshot";
import {{ listSkillCommandsForWorkspace }} from "openclaw/plugin-sdk/skill-commands-runtime";

const cfg = getRuntimeConfig();
const commands = listSkillCommandsForWorkspace({{ workspaceDir: process.cwd(), cfg }});
process.stdout.write(`\\n{_MARK}${{JSON.stringify(commands)}}\\n`, () => process.exit(0));
"""


def _listing(client: RealClient) -> list[Answer]:
    reply = client.run_script(_SCRIPT, env=_search_path(client))
    commands = json.loads(reply.rpartition(f"\n{_MARK}")[2].partition("\n")[0])
    return [
        Answer(each["skillName"], _folder(client, Path(each["skillFile"])), each["description"])
        for each in commands
        # A plugin's plain commands have no file of that kind.
        if "skillFile" in each
        and not Path(each["skillFile"]).is_relative_to(client.executable.folder)
    ]


def _search_path(client: RealClient) -> dict[str, str]:
    """A skill may need a program, and what else this machine has must not decide."""
    if sys.platform == "win32":
        return {}
    folder = client.temporary / "bin"
    folder.mkdir()
    for name in USUAL_PROGRAMS:
        if program := shutil.which(name, path=client.bare_environment()["PATH"]):
            (folder / name).symlink_to(program)
    return {"PATH": str(folder)}


def _folder(client: RealClient, file: Path) -> Path:
    """The file has its links resolved, and SKILL.md may be one, to a file further down."""
    above = (each for each in file.parents if each.is_relative_to(client.question.root))
    holders = [each for each in above if client.folder(each / "SKILL.md") == file]
    return holders[-1] if holders else client.folder(file.parent)


PROBE = Probe(_listing)
