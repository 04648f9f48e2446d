"""Measure each speed goal as a ratio, both sides in one run: python benchmarks/speed.py [ROW...]

It needs npm, agnix, skillsaw and, for the `discover` row, the five real agents. Install no other
pytest plugin: it would add the same to both sides, and flatter every ratio.
"""

import argparse
import json
import operator
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from layouts import (
    COMMANDS,
    LAYOUTS,
    command_each,
    full_size,
    one_package,
    project,
    repository,
    tree,
    with_install_command,
    workspace,
)

from pytest_skills import SkillWorld
from pytest_skills.discovery.result import scan_of
from pytest_skills.real.compare import real_listing

BIN = Path(sys.executable).parent
PYTEST = [BIN / "pytest", "-q", "-p", "no:cacheprovider"]
WITHOUT_US = [*PYTEST, "-p", "no:skills"]
CHECK = [BIN / "pytest-skills", "check"]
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
    """What `command` and its children used."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=cwd, env=ENV, **quiet) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status and not may_fail:
        sys.exit(f"{command} failed in {cwd}")
    return usage


def clock():
    if not OPTIONS.cpu:
        return time.perf_counter()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def seconds(work):
    start = clock()
    work()
    return clock() - start


def compare(ours, theirs, rounds):
    """A pair of times for each round, after one warm-up."""
    return [(seconds(ours), seconds(theirs)) for _ in range((OPTIONS.rounds or rounds) + 1)][1:]


def report(name, pairs, goal, measure=operator.truediv):
    """Each round is judged by itself, since a machine's pace shifts between them."""
    ours, theirs = (statistics.median(side) * 1000 for side in zip(*pairs, strict=True))
    ratios = [measure(*pair) for pair in pairs]
    low, middle, high = statistics.quantiles(ratios) if ratios[1:] else ratios * 3
    print(
        f"{name:44} {ours:9.1f} ms {theirs:9.1f} ms {middle:7.3f} ({low:6.3f} to {high:6.3f})"
        f"  goal {goal:<5} {'holds' if middle <= goal else 'MISSED'}",
        flush=True,
    )


def ratio_row(name, ours, theirs, goal, rounds=7):
    report(name, compare(ours, theirs, rounds), goal)


def doing(command, folder, *, may_fail=False):
    return lambda: run(command, folder, may_fail=may_fail)


def each_layout(scratch, count=1000, faulty=0):
    for layout in LAYOUTS:
        name = layout.__name__
        yield name, repository(scratch / f"{name}-{count}-{faulty}", layout(count, faulty))


def empty_tests(folder, count):
    tests = "".join(f"def test_{number}(): pass\n" for number in range(count))
    return doing(WITHOUT_US, tree(folder, {"test_a.py": tests}))


def idle(scratch):
    folder = tree(scratch, {"test_a.py": "def test(): pass\n"})
    pairs = compare(lambda: run(PYTEST, folder), lambda: run(WITHOUT_US, folder), 61)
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


def agnix(scratch):
    for name, folder in each_layout(scratch):
        theirs = doing([BIN / "agnix", "."], folder, may_fail=True)
        goal = 1 if name == "project" else 3
        ratio_row(f"check, against agnix: {name}", doing(CHECK, folder), theirs, goal)


def real(scratch):
    """Compare with both linters, on skills of real size and on each repository that is given."""
    for folder in (repository(scratch / "full-size", full_size(100)), *OPTIONS.repository):
        ours = doing(CHECK, folder, may_fail=True)
        printed = subprocess.run(
            [*CHECK, "--json"], cwd=folder, env=ENV, capture_output=True, check=False
        )
        # Packing takes as long as the package's own build does, which agnix never runs.
        if not json.loads(printed.stdout)["artifacts"]:
            theirs = doing([BIN / "agnix", "."], folder, may_fail=True)
            ratio_row(f"against agnix: {folder.name}", ours, theirs, 4, rounds=3)
        # It is so slow that a warm-up would make no difference.
        theirs = doing([BIN / "skillsaw", "lint"], folder, may_fail=True)
        report(f"against skillsaw: {folder.name}", [(seconds(ours), seconds(theirs))], 0.2)


def commands(scratch):
    for number, name in enumerate(COMMANDS):
        large, small = (
            doing(CHECK, repository(scratch / f"{number}-{count}", command_each(count, name)))
            for count in (500, 50)
        )
        ratio_row(f"500 commands, against 50: {name}", large, small, 10, rounds=3)


def as_json(scratch):
    for name, folder in each_layout(scratch):
        ratio_row(f"--json: {name}", doing([*CHECK, "--json"], folder), doing(CHECK, folder), 1.4)


def under_pytest(scratch):
    theirs = empty_tests(scratch / "empty", 1000)
    for name, folder in each_layout(scratch):
        ours = doing([*PYTEST, "--skills"], folder)
        ratio_row(f"--skills, against tests: {name}", ours, theirs, 1.5)


def every_client(scratch):
    for name, folder in each_layout(scratch):
        ours = doing([*CHECK, "--client=all"], folder, may_fail=True)
        ratio_row(f"--client=all: {name}", ours, doing(CHECK, folder), 2.5, rounds=5)


def hook(scratch):
    theirs = empty_tests(scratch / "empty", 1)
    for name, folder in each_layout(scratch, 10):
        ratio_row(f"ten skills, against one test: {name}", doing(CHECK, folder), theirs, 0.6, 15)


def since(scratch):
    for name, folder in each_layout(scratch):
        ours = doing([*CHECK, "--since=HEAD"], folder)
        ratio_row(f"--since: {name}", ours, doing(CHECK, folder), 2.2, rounds=5)


def expected(scratch):
    for name, without in each_layout(scratch):
        recorded = shutil.copytree(without, without.with_name(f"{name}-recorded"))
        run([CHECK[0], "accept"], recorded)
        ours, theirs = doing(CHECK, recorded), doing(CHECK, without)
        ratio_row(f"with expected-skills.txt: {name}", ours, theirs, 1.15, rounds=15)


def fix(scratch):
    for name, folder in each_layout(scratch, faulty=20):
        ours, theirs = (doing([CHECK[0], each], folder, may_fail=True) for each in ("fix", "check"))
        ratio_row(f"fix, 20 faults: {name}", ours, theirs, 3, rounds=5)


def npm(scratch):
    folder = tree(scratch / "package", one_package(("pyproject.toml", "src/")))
    program = shutil.which("npm")

    def by_hand():
        empty = Path(tempfile.mkdtemp(dir=scratch))
        (empty / "package.json").write_text("{}")
        run([program, "pack", f"--pack-destination={empty}"], folder)
        run([program, "install", "--no-audit", "--no-fund", "./widget-1.0.0.tgz"], empty)

    ratio_row("npm package", doing(CHECK, folder), by_hand, 1)


def python(scratch):
    folder = tree(scratch / "package", one_package(("package.json", "skills/")))

    def by_hand():
        empty = Path(tempfile.mkdtemp(dir=scratch))
        run([sys.executable, "-m", "build", f"--outdir={empty}"], folder)
        pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target=site"]
        run([*pip, *empty.glob("*.whl")], empty)

    ratio_row("Python package", doing(CHECK, folder), by_hand, 1, rounds=5)


def command(scratch):
    folder, program = tree(scratch / "package", with_install_command()), shutil.which("npm")

    def by_hand():
        empty = Path(tempfile.mkdtemp(dir=scratch))
        (empty / "package.json").write_text("{}")
        run([program, "pack", f"--pack-destination={empty}"], folder)
        run([program, "install", "--no-audit", "--no-fund", "./widget-1.0.0.tgz"], empty)
        run([empty / "node_modules/.bin/widget", "install-skill"], empty)

    ours = doing([*CHECK, "--install=widget install-skill"], folder)
    ratio_row("the package's own install command", ours, by_hand, 1)


def bytes_written(work):
    """By the children. A count of blocks would vary with the filesystem's own bookkeeping."""

    def so_far():
        return int(Path("/proc/self/io").read_text().partition("wchar:")[2].split()[0])

    before = so_far()
    work()
    return so_far() - before


def packages(scratch):
    large, small = (doing(CHECK, repository(scratch / str(n), workspace(n))) for n in (30, 3))
    ratio_row("30 packages, against 3", large, small, 11, rounds=3)
    if sys.platform == "linux":
        written = bytes_written(large) / bytes_written(small)
        print(f"{'  bytes written':44} {written:33.3f}  {'holds' if written <= 11 else 'MISSED'}")


def tenfold(name, large, small):
    ratio_row(name, large, small, 11, rounds=3)
    peak = large().ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{'  memory':44} {peak:9.0f} MB  {'holds' if peak < 300 else 'MISSED'}")


def scale(scratch):
    for state, share in (("sound", 0), ("failing", 1)):
        sizes = (each_layout(scratch, count, count * share) for count in (10_000, 1000))
        for (name, large), (_, small) in zip(*sizes, strict=True):
            # Codex stops after 2,000 folders, so even a sound collection of that size fails.
            works = (doing(CHECK, folder, may_fail=True) for folder in (large, small))
            tenfold(f"10,000 {state} skills: {name}", *works)


def scenario(scratch):
    def failing(count):
        folders = ", ".join(path.removesuffix("/SKILL.md") for path in project(count))
        text = f"- name: many\n  skills: [{folders}]\n  expect:\n    claude-code: []\n"
        return doing(PYTEST, tree(scratch / str(count), {"a.skills.yaml": text}), may_fail=True)

    tenfold("a scenario that fails on 2,000", failing(2000), failing(200))


ROWS = {
    row.__name__: row
    for row in (
        *(real, agnix, under_pytest, commands, as_json),
        *(every_client, hook, npm, python, command, since, expected, fix),
        *(packages, scale, scenario, idle, discover),
    )
}


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument(
        "--repository", nargs="+", default=[], type=Path, help="checkouts for the row `real`"
    )
    parser.add_argument("--rounds", type=int, help="how often to measure each row")
    parser.add_argument("--cpu", action="store_true", help="use CPU time, on a busy machine")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}")
    return options


if __name__ == "__main__":
    OPTIONS = parse_arguments()
    print(f"{'':44} {'ours':>12} {'against':>12} {'median':>7} (quartiles)")
    for name in OPTIONS.rows or ROWS:
        with tempfile.TemporaryDirectory() as scratch:
            ROWS[name](Path(scratch))
