"""`python -m pytest_skills.drift`: exits 1 if anything differs, and 2 if it could not tell."""

import argparse
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from pytest_skills.base import process
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import count
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.client import Client
from pytest_skills.drift import shell_lines
from pytest_skills.drift.batch import compare_batch, explain
from pytest_skills.drift.listing_batch import ListingBatch
from pytest_skills.drift.replay import read_scenarios, replay
from pytest_skills.drift.route_batch import RouteBatch
from pytest_skills.real import cache
from pytest_skills.real.installer import real_installer, route_names, usual_version
from pytest_skills.real.programs import INSTALLERS_ONLY, program_named

_USUALLY_SHRUNK = 5


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    children = process.Children()
    has_route = any(spelled.partition("@")[0] in route_names() for spelled in options.clients)
    jobs = options.jobs or (1 if has_route else 2)
    pool = ThreadPoolExecutor(max(jobs, 1), initializer=children.own_thread)
    try:
        examinations = [_examination(spelled) for spelled in options.clients]
        return max(examine(options, pool) for examine in examinations)
    except SkillsError as error:
        print(error, file=sys.stderr)
        return 2
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        children.stop()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m pytest_skills.drift",
        description="Compare simulators with the real programs, on random worlds and repositories.",
    )
    add = parser.add_argument
    add(
        "clients",
        nargs="+",
        metavar="NAME[@VERSION]",
        help="a client or an install route; @latest downloads the latest",
    )
    add("--seed", type=int, default=0, metavar="N", help="default: %(default)s")
    add("--worlds", type=int, default=50, metavar="N", help="per client; default: %(default)s")
    add("--out", type=Path, default=Path("drift"), metavar="DIR", help="for shrunk scenarios")
    add(
        "--shrink",
        type=int,
        nargs="?",
        const=_USUALLY_SHRUNK,
        metavar="N",
        help=f"most to shrink; default: {_USUALLY_SHRUNK} for a client, none for a route",
    )
    add("--jobs", type=int, metavar="N", help="run at once; default: 2, or 1 with a route")
    add("--listing", action="store_true", help="compare the model's list, in crowded worlds")
    add(
        "--only",
        type=int,
        action="append",
        metavar="N",
        help="only this crowded world, or this repository of a route",
    )
    add(
        "--replay",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="also put the scenarios in this file or folder to a real client",
    )
    return parser


def _examination(spelled: str) -> Callable[[argparse.Namespace, Executor], int]:
    if spelled.partition("@")[0] == shell_lines.ROUTE:
        return _examine_shell_lines
    route, _, version = spelled.partition("@")
    if route not in route_names():
        return partial(_examine, _installed_client(spelled))
    program = real_installer(route).program
    if version == "latest":
        version = "" if program in INSTALLERS_ONLY else cache.install(program, version, _tell)
    version = version or usual_version(program)
    cache.installed_folder(program, version)
    return partial(_examine_route, route, version)


def _examine_shell_lines(options: argparse.Namespace, pool: Executor) -> int:
    numbers = options.only or range(options.worlds)
    reports = list(shell_lines.differences(options.seed, numbers))
    print(*reports, f"shell: {len(reports)} of {count(len(numbers), 'README')} differ", sep="\n\n")
    return int(bool(reports))


def _tell(message: str) -> None:
    print(message, file=sys.stderr)


def _examine_route(route: str, version: str, options: argparse.Namespace, pool: Executor) -> int:
    batch = RouteBatch(route, version, options.seed, options.out, options.shrink or 0)
    for report in batch.run(options.only or range(options.worlds), pool):
        print(report, flush=True)
    return batch.status


def _installed_client(spelled: str) -> Client:
    name, _, version = spelled.partition("@")
    program_named(name)
    if version == "latest":
        version = cache.install(name, version, _tell)
    client = Registry().get(f"{name}@{version}" if version else name)
    cache.installed_folder(name, version or str(client.version))
    return client


def _examine(client: Client, options: argparse.Namespace, pool: Executor) -> int:
    differs = False
    if options.replay:
        replayed, moved = replay(read_scenarios(options.replay), client, pool)
        summary = f"{len(moved)} of {count(replayed, 'recorded scenario')} moved"
        print(f"{client.name} {client.version}: {summary}", *moved, sep="\n", flush=True)
        differs = bool(moved)
    if options.listing:
        batch = ListingBatch(client, options.seed, options.out)
        for report in batch.run(options.only or list(range(options.worlds)), pool):
            print(report, flush=True)
        differs |= batch.differs
    elif options.worlds > 0:
        found = compare_batch(client, options.seed, options.worlds, pool)
        print(found, flush=True)
        most = _USUALLY_SHRUNK if options.shrink is None else options.shrink
        for report in explain(found, most, options.out, pool):
            differs = True
            print(report, flush=True)
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
