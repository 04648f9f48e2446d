"""Read the links that skills-npm makes, since it has no listing."""

from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer

PROGRAM = Program("npm", "skills-npm", "skills-npm", oldest_node=(20, 0))


def _listing(client: RealClient) -> list[Answer]:
    reply = client.run("--agents=claude-code", "--yes", "--force")
    if "Scanned" not in reply:
        raise ValueError("no report of a scan")
    if "no skills found" in reply:
        return []
    cwd, root = client.question.cwd, client.question.root
    # It marks the folder that it took for the project by what it writes there.
    for folder in (cwd, *cwd.parents):
        links = client.links(folder / ".claude/skills") if folder.is_relative_to(root) else {}
        made = [Answer(name, to, "") for name, to in links.items() if name.startswith("npm-")]
        if made:
            return made
    raise ValueError("skills were found, but no links made")


PROBE = Probe(_listing, shows_descriptions=False)
