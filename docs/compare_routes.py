"""Rewrite the table in git.md from the simulated installers: python docs/compare_routes.py"""

import json
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from pytest_skills import check
from pytest_skills.installers.registry import installers

PAGE = Path(__file__).with_name("git.md")
SKILL = "---\nname: {}\ndescription: Does it.\n---\nRun `sh ./{}`.\n"
MANIFEST = json.dumps({"name": "kit", "version": "1.0.0"})
WITHOUT_MANIFEST = ("gh-skill", "skills-add", "gemini-skills")
OWN_MANIFESTS = {
    "claude-plugin": ".claude-plugin/plugin.json",
    "codex-plugin": ".codex-plugin/plugin.json",
    "copilot-plugin": ".github/plugin/plugin.json",
    "cursor-plugin": ".cursor-plugin/plugin.json",
    "gemini-extension": "gemini-extension.json",
}
CATALOG = json.dumps(
    {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./"}]}
)
CATALOGS = {
    "claude-plugin": ".claude-plugin/marketplace.json",
    "codex-plugin": ".agents/plugins/marketplace.json",
    "copilot-plugin": ".github/plugin/marketplace.json",
}


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def skill(folder: Path, file: str = "run.sh") -> Path:
    """Write a skill that runs a script through a shell, and return that script."""
    write(folder / "SKILL.md", SKILL.format(folder.name, file))
    return write(folder / file, "#!/bin/sh\n")


def run_directly(top: Path, skills: Path) -> None:
    skill(skills / "one").chmod(0o755)
    write(skills / "one/SKILL.md", SKILL.format("one", "run.sh").replace("`sh ", "`"))


def linked_folder(top: Path, skills: Path) -> None:
    skill(top / "a/b/store/one")
    (skills / "one").symlink_to(f"{'../' * (skills != top)}a/b/store/one")


def linked_file(top: Path, skills: Path) -> None:
    file = skill(skills / "one")
    file.rename(skills / "one/real.sh")
    file.symlink_to("real.sh")


def submodule(top: Path, skills: Path) -> None:
    skill(skills / "one")
    path = (skills / "one").relative_to(top).as_posix()
    write(top / ".gitmodules", f'[submodule "one"]\npath = {path}\nurl = ../one.git\n')
    for folder in (top, skills / "one"):
        subprocess.run(["git", "init", "-q"], cwd=folder, check=True)


def in_lfs(top: Path, skills: Path) -> None:
    skill(skills / "one", "table.csv")
    write(top / ".gitattributes", "*.csv filter=lfs\n")


def outside(top: Path, skills: Path) -> None:
    link = f"{'../' * (skills != top)}../shared/notes.md"
    write(skills / "one/SKILL.md", SKILL.format("one", "x") + f"[Notes]({link})\n")
    write(top / "shared/notes.md", "Notes.")


ROWS: dict[str, Callable[[Path, Path], object]] = {
    "`skills/NAME`": lambda top, skills: skill(top / "skills/one"),
    "`skills/GROUP/NAME`": lambda top, skills: skill(top / "skills/group/one"),
    "`skills/A/B/NAME`": lambda top, skills: skill(top / "skills/a/b/one"),
    "`NAME` at the top": lambda top, skills: skill(top / "one"),
    "A skill beside a root `SKILL.md`": lambda top, skills: (
        write(top / "SKILL.md", SKILL.format("root", "x")),
        skill(skills / "one"),
    ),
    "A linked skill folder": linked_folder,
    "A link inside a skill": linked_file,
    "A script's run bit": run_directly,
    "A file called `metadata.json`": lambda top, skills: skill(skills / "one", "metadata.json"),
    "A skill in a submodule": submodule,
    "A file in LFS": in_lfs,
    "A file outside the skill's folder": outside,
}


def keeps(route: str, fill: Callable[[Path, Path], object]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder).resolve()
        # Each row that names no place uses one that the route searches.
        skills = top if route == "gemini-skills" else top / "skills"
        skill(skills / "other")
        if route in OWN_MANIFESTS:
            write(top / OWN_MANIFESTS[route], MANIFEST)
        if route in CATALOGS:
            write(top / CATALOGS[route], CATALOG)
        fill(top, skills)
        outcomes = check(top, routes=[route]).outcomes
        codes = {each.code for each in outcomes if (each.skill, each.route) == ("one", route)}
        assert codes, route
        return codes == {"found"}


def page() -> str:
    routes = [route for route in installers() if route in (*WITHOUT_MANIFEST, *OWN_MANIFESTS)]
    rows = [
        ["", *(f"`{route}`" for route in routes)],
        ["---"] * (len(routes) + 1),
        ["Measured with", *(installers()[route].verified for route in routes)],
        *(
            [name, *("yes" if keeps(r, fill) else "-" for r in routes)]
            for name, fill in ROWS.items()
        ),
    ]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    marked = re.compile(r"(?s)(?<=<!-- generated -->\n).*(?=<!-- end -->)")
    return marked.sub(lambda _: table, PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
