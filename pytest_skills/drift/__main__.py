"""`python -m pytest_skills.drift`: exits 1 if anything differs, and 2 if it could not tell."""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

from pytest_skills.base import process
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import count
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.client import Client
from pytest_skills.drift.batch import compare_batch, explain
from pytest_skills.drift.replay import read_scenarios, replay
from pytest_skills.real import cache
from pytest_skills.real.programs import program_named


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    children = process.Children()
    pool = ThreadPoolExecutor(max(options.jobs, 1), initializer=children.own_thread)
    try:
        clients = [_installed_client(spelled) for spelled in options.clients]
        return max(_examine(client, options, pool) for client in clients)
    except SkillsError as error:
        print(error, file=sys.stderr)
        return 2
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        children.stop()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m pytest_skills.drift",
        description="Compare simulated clients with the real ones, on random worlds.",
    )
    add = parser.add_argument
    add("clients", nargs="+", metavar="CLIENT[@VERSION]", help="@latest downloads the latest")
    add("--seed", type=int, default=0, metavar="N", help="default: %(default)s")
    add("--worlds", type=int, default=50, metavar="N", help="per client; default: %(default)s")
    add("--out", type=Path, default=Path("drift"), metavar="DIR", help="for shrunk scenarios")
    add("--shrink", type=int, default=5, metavar="N", help="most to shrink; default: %(default)s")
    add("--jobs", type=int, default=2, metavar="N", help="asked at once; default: %(default)s")
    add(
        "--replay",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="also put the scenarios in this file or folder to the real client",
    )
    return parser


def _installed_client(spelled: str) -> Client:
    name, _, version = spelled.partition("@")
    program_named(name)
    if version == "latest":
        version = cache.install(name, version, lambda message: print(message, file=sys.stderr))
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
    if options.worlds > 0:
        found = compare_batch(client, options.seed, options.worlds, pool)
        print(found, flush=True)
        for report in explain(found, options.shrink, options.out, pool):
            differs = True
            print(report, flush=True)
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
