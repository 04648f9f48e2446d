"""How the package consumers list the skills that they take from installed packages."""

import json
import os
from collections import Counter
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.question import Answer


def library_skills(client: RealClient) -> list[Answer]:
    reply = json.loads(client.run("scan", "--json"))
    answers = [
        Answer(skill["name"], client.folder(skill["path"]), skill["description"])
        for skill in reply["skills"]
    ]
    # The scan shows every skill of a name. Only an install tells which of them, if any, is taken.
    counts = Counter(answer.name for answer in answers)
    repeated = [name for name, count in counts.items() if count > 1]
    if not repeated:
        return answers
    client.run("install", "--yes", *(f"--skill={name}" for name in repeated))
    taken = _links(client, Path(reply["project_root"]) / ".agents/skills")
    return [a for a in answers if a.name not in repeated or taken.get(a.name) == a.folder]


def skills_npm(client: RealClient) -> list[Answer]:
    """It has no listing, so read the links that it makes. Descriptions are not shown."""
    reply = client.run("--agents=claude-code", "--yes", "--force")
    if "Scanned" not in reply:
        raise ValueError("no report of a scan")
    if "no skills found" in reply:
        return []
    cwd, root = client.question.cwd, client.question.root
    # It marks the folder that it took for the project by what it writes there.
    for folder in (cwd, *cwd.parents):
        links = _links(client, folder / ".claude/skills") if folder.is_relative_to(root) else {}
        made = [Answer(name, to, "") for name, to in links.items() if name.startswith("npm-")]
        if made:
            return made
    raise ValueError("skills were found, but no links made")


def intent(client: RealClient) -> list[Answer]:
    return [
        Answer(
            skill["use"],
            client.folder(Path(skill["packageRoot"], "skills", skill["skillName"])),
            skill["description"],
        )
        for skill in json.loads(client.run("list", "--json"))["skills"]
    ]


def skills_cli(client: RealClient) -> list[Answer]:
    """The links that a sync makes into node_modules. Descriptions are not shown."""
    switches = {"DISABLE_TELEMETRY": "1"}
    reply = client.run(
        "experimental_sync", "--yes", "--no-remote", "--agent", "codex", env=switches
    )
    if "skills experimental_sync" not in reply:
        raise ValueError("no report of a sync")
    links = _links(client, client.question.cwd / ".agents/skills", through="node_modules")
    return [Answer(name, folder, "") for name, folder in links.items()]


def _links(client: RealClient, folder: Path, through: str | None = None) -> dict[str, Path]:
    """Where each link in the client's copy of `folder` leads."""
    folder = client.folder(folder)
    entries = client.as_written(folder).glob("*")
    targets = {entry.name: Path(os.readlink(entry)) for entry in entries if entry.is_symlink()}
    return {
        name: client.folder(folder / target)
        for name, target in targets.items()
        if through is None or through in target.parts
    }
