"""Measure each speed goal as a ratio, both sides in one run: python benchmarks/speed.py [ROW...]

It needs npm, agnix and, for the `discover` row, the five real agents. Install no other pytest
plugin: it would add the same to both sides, and flatter every ratio.
"""

import operator
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import make_faults

from pytest_skills import SkillWorld
from pytest_skills.discovery.result import scan_of
from pytest_skills.real.compare import real_listing

BIN = Path(sys.executable).parent
PYTEST = [BIN / "pytest", "-q", "-p", "no:cacheprovider"]
WITHOUT_US = [*PYTEST, "-p", "no:skills"]
# With cached bytecode, pytest runs the empty tests at its best.
ENV = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
REAL_AGENTS = {
    "claude-code": ".claude",
    "codex": ".agents",
    "opencode": ".agents",
    "gemini": ".agents",
    "copilot": ".agents",
}


def run(command, cwd, *, may_fail=False):
    """The peak memory of `command`, in MB."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=cwd, env=ENV, **quiet) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status and not may_fail:
        sys.exit(f"{command} failed in {cwd}")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(ours, theirs, rounds):
    """A pair of times for each round, after one warm-up."""
    return [(seconds(ours), seconds(theirs)) for _ in range(rounds + 1)][1:]


def report(name, pairs, goal, measure=operator.truediv):
    """Each round is judged by itself, since a machine's pace shifts between them."""
    ours, theirs = (statistics.median(side) * 1000 for side in zip(*pairs, strict=True))
    low, middle, high = statistics.quantiles([measure(*pair) for pair in pairs])
    print(
        f"{name:30} {ours:9.1f} ms {theirs:9.1f} ms {middle:7.3f} ({low:6.3f} to {high:6.3f})"
        f"  goal {goal:<5} {'holds' if middle <= goal else 'MISSED'}",
        flush=True,
    )


def ratio_row(name, ours, theirs, goal, rounds=31):
    report(name, compare(ours, theirs, rounds), goal)


def tree(folder, files):
    make_faults.write(folder, files)
    return folder


def project_skills(folder, count):
    names = (f"repair-{number:04}" for number in range(count))
    return tree(folder, {f".claude/skills/{n}/SKILL.md": make_faults.skill(n) for n in names})


def one_package(folder, without):
    files = make_faults.project()
    return tree(folder, {k: v for k, v in files.items() if not k.startswith(without)})


def checking(folder):
    return lambda: run([*PYTEST, "--skills"], folder)


def idle(scratch):
    folder = tree(scratch, {"test_a.py": "def test(): pass\n"})
    pairs = compare(lambda: run(PYTEST, folder), lambda: run(WITHOUT_US, folder), 101)
    report("idle, ms more", pairs, 10, lambda ours, theirs: (ours - theirs) * 1000)


def discover(scratch):
    for agent, folder in REAL_AGENTS.items():
        world = SkillWorld(scratch / agent)
        # New text each round, so that no cache of ours helps.
        pairs = []
        for round_number in range(8):
            for number in range(10):
                world.skill(f"{folder}/skills/s{number}", description=f"{agent} {round_number}")
            start = time.perf_counter()
            found = world.discover(agent)
            middle = time.perf_counter()
            assert len(real_listing(scan_of(found))) == len(found) == 10
            pairs.append((middle - start, time.perf_counter() - middle))
        report(f"discover {agent}", pairs[1:], 0.01)


def listing(scratch):
    folder = project_skills(scratch, 1000)
    ratio_row(
        "list, against agnix",
        lambda: run([BIN / "pytest-skills", "list"], folder),
        lambda: run([BIN / "agnix", "."], folder, may_fail=True),
        1,
        rounds=7,
    )


def thousand(scratch):
    tests = "".join(f"def test_{number}(): pass\n" for number in range(1000))
    empty = tree(scratch / "empty", {"test_a.py": tests})
    skills = project_skills(scratch / "skills", 1000)
    ratio_row("1,000 skills, against tests", checking(skills), lambda: run(WITHOUT_US, empty), 1.5)


def npm(scratch):
    folder = one_package(scratch / "package", ("pyproject.toml", "src/"))
    program = shutil.which("npm")

    def by_hand():
        project = Path(tempfile.mkdtemp(dir=scratch))
        (project / "package.json").write_text("{}")
        run([program, "pack", f"--pack-destination={project}"], folder)
        run([program, "install", "--no-audit", "--no-fund", "./widget-1.0.0.tgz"], project)

    ratio_row("npm package", checking(folder), by_hand, 1)


def python(scratch):
    folder = one_package(scratch / "package", ("package.json", "skills/"))

    def by_hand():
        project = Path(tempfile.mkdtemp(dir=scratch))
        run([sys.executable, "-m", "build", f"--outdir={project}"], folder)
        pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target=site"]
        run([*pip, *project.glob("*.whl")], project)

    ratio_row("Python package", checking(folder), by_hand, 1, rounds=5)


def scale(scratch):
    large, small = (project_skills(scratch / str(count), count) for count in (10_000, 1000))
    ratio_row("10,000 skills, against 1,000", checking(large), checking(small), 11, rounds=5)
    peak = checking(large)()
    print(f"{'10,000 skills, memory':30} {peak:9.0f} MB  {'holds' if peak < 300 else 'MISSED'}")


def node_modules(scratch):
    heavy, light = (one_package(scratch / n, ("pyproject.toml", "src/")) for n in "ab")
    for package in range(2000):
        folder = heavy / "node_modules" / f"package-{package}"
        (folder / "lib").mkdir(parents=True)
        (folder / "package.json").write_text(f'{{"name": "{folder.name}", "version": "1.0.0"}}')
        for number in range(49):
            (folder / "lib" / f"{number}.js").touch()
    ratio_row("100,000 files in node_modules", checking(heavy), checking(light), 1.2)


ROWS = {
    row.__name__: row
    for row in (idle, discover, listing, thousand, npm, python, scale, node_modules)
}

if __name__ == "__main__":
    print(f"{'':30} {'ours':>12} {'against':>12} {'median':>7} (quartiles)")
    for name in sys.argv[1:] or ROWS:
        with tempfile.TemporaryDirectory() as scratch:
            ROWS[name](Path(scratch))
