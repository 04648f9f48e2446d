"""Holds the simulated shell lines to real bash, git and coreutils, on random READMEs.

Only lines that this module makes are run, and they write nowhere but in a temporary folder.
"""

import os
import random
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest_skills.base.paths import posix
from pytest_skills.discovery.checkout import Commit, Fetching
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.file_tree import Folder, Symlink, walk
from pytest_skills.discovery.memory_disk import MemoryDisk
from pytest_skills.installers.commands.identity import Identity
from pytest_skills.installers.commands.page import passages
from pytest_skills.installers.shell_lines.programs import Machine
from pytest_skills.installers.shell_lines.reading import Source
from pytest_skills.installers.shell_lines.recipes import recipes_in

ROUTE = "shell"
_URL = "https://github.com/acme/kit.git"
_FOLDER = ".claude/skills"
_SKILLS = ("skills/tides", "skills/maps", "skills/sea/charts", "skills/.draft", "extra/knots")
_CLONES = {"": "kit", "work": "work", "~/src/kit": "~/src/kit", '"$HOME/kit"': "$HOME/kit"}
_SOURCES = (
    *("skills/*", "skills/*/", "skills/.", "skills", "skills/", "skills/t*", "skills/sea/*"),
    *("skills/{tides,maps}", "skills/tides/", "skills/tides/SKILL.md", "skills/tides/*"),
    *("skills/maps", "skills/linked", "skills/linked/", "extra/knots", "tides", "*/knots"),
)
_PROGRAMS = (
    *("cp -r", "cp -R", "cp -a", "cp -rf", "cp -rL", "cp", "cp --recursive", "mv"),
    *("ln -s", "ln -sf", "ln -sfn"),
)


def differences(seed: int, numbers: Iterable[int]) -> Iterator[str]:
    """Yield a report for each README after which the agent's folder is not as simulated."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        source = _repository(folder / "kit")
        for number in numbers:
            script = _script(random.Random(f"{seed}/{number}"))
            real, simulated = _real(script, folder, str(number)), _simulated(script, source)
            if real != simulated:
                yield (
                    f"README {number}:\n{script}\nonly with bash: {sorted(real - simulated)}\n"
                    f"only simulated: {sorted(simulated - real)}"
                )


def _script(chance: random.Random) -> str:
    argument, clone = chance.choice(list(_CLONES.items()))
    lines, start = [f"git clone {chance.choice(['', '-q '])}{_URL} {argument}"], f"{clone}/"
    if chance.random() < 0.5:
        lines.append(f"cd {clone}")
        start = chance.choice(["", "./", "$(pwd)/", '"$PWD"/'])
    home = chance.choice(["~", "$HOME", '"${HOME}"'])
    target = f"{home}/{_FOLDER}" + chance.choice(["", "/", "/", "/tides", "/tides/", "/acme/"])
    if chance.random() < 0.5:
        lines.append(f"mkdir -p {target}")
    if chance.random() < 0.2:
        lines.append(f"rm -rf {home}/{_FOLDER}/tides")
    lines.append(f"{chance.choice(_PROGRAMS)} {start}{chance.choice(_SOURCES)} {target}")
    return chance.choice(["\n", " && ", " && \\\n  "]).join(lines)


def _environment(home: Path) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "HOME": str(home), "GIT_CONFIG_NOSYSTEM": "1"}


def _repository(top: Path) -> Source:
    for skill in _SKILLS:
        for name in ("SKILL.md", "references/table.md", ".hidden"):
            (top / skill / name).parent.mkdir(parents=True, exist_ok=True)
            (top / skill / name).write_text(f"{skill}/{name}")
    (top / "skills/linked").symlink_to("../extra/knots")
    script = (
        f"git init -qb main && git remote add origin {_URL} && git add -A && "
        "git -c user.name=test -c user.email=test@example.invalid commit -qm start"
    )
    subprocess.run(["bash", "-c", script], cwd=top, env=_environment(top.parent), check=True)
    disk = Disk(posix(top))
    tree = Commit(disk, posix(top), str).tree(Fetching())
    return Source(
        Identity(disk, posix(top)),
        frozenset({"kit"}),
        _SKILLS,
        lambda: Machine(MemoryDisk("/simulated", disk), tree),
    )


def _real(script: str, folder: Path, name: str) -> set[tuple[str, str]]:
    root = folder / name
    (root / "home" / _FOLDER).mkdir(parents=True)
    (root / "project").mkdir()
    subprocess.run(
        ["bash", "-c", script.replace(_URL, str(folder / "kit"))],
        cwd=root / "project",
        env=_environment(root / "home"),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    found = set()
    for path in (root / "home" / _FOLDER).rglob("*"):
        shown = f"/{path.relative_to(root).as_posix()}"
        if path.is_symlink():
            found.add((shown, _link(os.readlink(path).removeprefix(str(root)), path.exists())))
        elif path.is_file():
            found.add((shown, path.read_text()))
    return found


def _simulated(script: str, source: Source) -> set[tuple[str, str]]:
    machine = source.new_machine()
    for recipe in recipes_in(passages(f"```sh\n{script}\n```"), source, {".claude": "claude"}, ""):
        recipe.run(machine)
    found = set()
    for path, node in walk(machine.node(f"/home/{_FOLDER}") or Folder(), f"/home/{_FOLDER}"):
        if isinstance(node, Symlink):
            target = node.target.removeprefix(machine.disk.root)
            found.add((path, _link(target, bool(machine.follow(path)))))
        elif not isinstance(node, Folder):
            found.add((path, machine.disk.bytes_of(node).decode()))
    return found


def _link(target: str, is_sound: bool) -> str:
    return f"a link to {os.path.normpath(target)}" if is_sound else "a link that leads nowhere"
