"""Read the links that `skills experimental_sync` makes into node_modules."""

from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer

PROGRAM = Program("npm", "skills", "skills", oldest_node=(22, 20))


def _listing(client: RealClient) -> list[Answer]:
    switches = {"DISABLE_TELEMETRY": "1"}
    reply = client.run(
        "experimental_sync", "--yes", "--no-remote", "--agent", "codex", env=switches
    )
    if "skills experimental_sync" not in reply:
        raise ValueError("no report of a sync")
    links = client.links(client.question.cwd / ".agents/skills", through="node_modules")
    return [Answer(name, folder, "") for name, folder in links.items()]


PROBE = Probe(_listing, shows_descriptions=False)
