"""Run a real installer in a world, offline, so that what it writes stays there."""

import os
import re
import shlex
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base import git, limits, process, temporary
from pytest_skills.base.errors import SkillsError
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.real.client import RealClient
from pytest_skills.real.executable import find_executable
from pytest_skills.real.git_host import ADDRESS, GitHost, under_owner
from pytest_skills.real.installer import (
    Job,
    ListedPlugin,
    RealInstaller,
    Step,
    real_installer,
    usual_version,
)
from pytest_skills.real.isolation import offline_in_place
from pytest_skills.real.programs import program_named
from pytest_skills.real.question import Question

# A failure with these words says nothing about the repository.
_FAULT = re.compile(
    r"could not resolve host|couldn't connect|failed to connect|connection refused"
    r"|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENOSPC|ENOMEM|no space left|read-only file system"
    r"|a system error occurred|cannot find module"
    r"|unknown (option|flag|command|argument)|unexpected argument"
    r"|unrecognized subcommand|invalid agents?:|invalid argument .* for \"--|smudge filter lfs",
    re.IGNORECASE,
)
# From this status on, a shell reports that a program could not start, or was killed.
_DID_NOT_RUN = 126
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Ran(NamedTuple):
    step: Step
    status: int
    output: str


class RealInstall(NamedTuple):
    # Its name and release.
    program: str
    runs: list[Ran]
    # Without the making of the commit.
    seconds: float
    plugins: Mapping[str, ListedPlugin] = {}

    def last_words(self, count: int = 4) -> list[str]:
        """Of each step that was refused, or else of the last."""
        told = []
        runs = [ran for ran in self.runs if not ran.step.read_plugins]
        for ran in [ran for ran in runs if ran.status] or runs[-1:]:
            lines = [line.strip() for line in ran.output.splitlines() if re.search(r"\w", line)]
            told.append(f"`{shlex.join(ran.step.arguments)}` exited with status {ran.status}")
            told += [f"  | {line[:300]}" for line in lines[-count:]]
        return told


def install_really(
    route: str,
    version: str | None,
    request: InstallRequest,
    folder: str,
    place: Place,
    address: str = ADDRESS,
) -> RealInstall:
    """Commit `folder`, and install it in the home and the project of `place`.

    A refusal is in the result. Anything else that stops the installer raises SkillsError.
    """
    installer = real_installer(route)
    if installer.needs_clone(request):
        installer = replace(installer, clones=False)
    name, root = installer.program, Path(place.root)
    version = version or usual_version(name)
    executable = find_executable(name, version, program_named(name))
    if (owner := installer.reserves_names_for) and git.is_on_github_under(folder, owner):
        address = under_owner(address, owner)
    if request.path and installer.needs_path_as_root(request):
        folder = f"{folder}/{request.path}"
    if not os.path.isdir(folder):
        raise SkillsError(f'"{place.show(folder)}" is not a folder, so it cannot be installed')
    with temporary.folder() as made:
        scratch = Path(made).resolve()
        tmp = scratch / "tmp"
        tmp.mkdir()
        kept = executable.kept_folder() or tmp
        shown = [executable.folder, *executable.runtime]
        namespaces = offline_in_place(name, root, scratch, shown, [tmp, kept, scratch / "host"])
        home, project = Path(place.home), Path(place.project)
        question = Question(root=root, home=home, project=project, cwd=project)
        client = RealClient(name, version, question, executable, tmp, kept, namespaces)
        try:
            host = GitHost(scratch / "host")
            checkout = host.publish(folder, address)
            shown += host.programs
            source = address if installer.clones else str(tmp / "repository")
            steps = installer.steps(Job(request, host, checkout, source, folder))
            with _git_config(home, host.config()):
                return _run(
                    client, installer, host, steps, [] if installer.clones else [address, source]
                )
        except OSError as error:
            raise client.failure(f"could not be run ({error})") from error
        finally:
            for litter in installer.litter:
                _remove(Path(place.path(litter)), root)


def _run(
    client: RealClient, installer: RealInstaller, host: GitHost, steps: list[Step], clone: list[str]
) -> RealInstall:
    """All steps in one shell, and so in one set of namespaces. `clone` is cloned first."""
    assert client.namespaces
    records = host.folder / "steps"
    records.mkdir()
    lines = [f"git clone --quiet {shlex.join(clone)} || exit"] if clone else []
    for index, step in enumerate(steps):
        command = shlex.join([*step.under, *map(str, client.executable.command), *step.arguments])
        record = shlex.quote(str(records / str(index)))
        lines.append(f"{command} >{record}.output 2>&1; status=$?; echo $status >{record}.status")
        lines += ['[ "$status" = 0 ] || exit 0'] if step.is_needed else []
    (records / "run").write_bytes(os.fsencode("\n".join(lines)))
    env = client.bare_environment() | {"XDG_CACHE_HOME": str(client.temporary / "cache")}
    env |= {name: value.format(kept=client.kept) for name, value in installer.env.items()}
    env["PATH"] = os.pathsep.join([env["PATH"], *(str(each.parent) for each in host.programs)])
    for name, script in installer.stand_ins.items():
        (records / name).write_text(f"#!/bin/sh\n{script}\n", "utf-8")
        (records / name).chmod(0o755)
        env["PATH"] = os.pathsep.join([str(records), env["PATH"]])
    shell = client.namespaces.wrap(["/bin/sh", str(records / "run")], client.question.cwd, env)
    seconds, start = limits.INSTALL_STEP_SECONDS * len(steps), time.perf_counter()
    finished = process.run(shell, cwd=client.temporary, seconds=seconds, env={})
    elapsed = time.perf_counter() - start
    client.output = finished.last_lines()
    if finished.status is None:
        raise client.failure(f"did not install in {seconds} seconds")
    if finished.status != 0:
        raise client.failure("could not be started")
    runs = list(_runs(steps, records))
    for ran in runs:
        client.output = ran.output
        if ran.status >= _DID_NOT_RUN or (ran.status and _FAULT.search(ran.output)):
            raise client.failure(f"failed with status {ran.status}, and not over the repository")
    if not host.has_served:
        raise client.failure("never fetched the repository")
    return RealInstall(f"{client.name} {client.version}", runs, elapsed, _plugins(client, runs))


def _plugins(client: RealClient, runs: list[Ran]) -> dict[str, ListedPlugin]:
    """Return what the program says of the plugins that it installed, if it was asked."""
    last = runs[-1]
    if not (last.step.read_plugins and any(ran.step.plugin and not ran.status for ran in runs)):
        return {}
    try:
        return last.step.read_plugins(last.output)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise client.failure("gave a list of plugins that cannot be read") from error


def _runs(steps: list[Step], records: Path) -> Iterator[Ran]:
    for index, step in enumerate(steps):
        status = records / f"{index}.status"
        if status.exists():
            output = (records / f"{index}.output").read_text("utf-8", "replace")
            yield Ran(
                step, int(status.read_bytes()), process.without_secrets(_ESCAPES.sub("", output))
            )


@contextmanager
def _git_config(home: Path, text: str) -> Iterator[None]:
    """In the home, since installers drop git's variables. The world's own is put back."""
    config, aside = home / ".gitconfig", home / ".gitconfig.aside"
    if has_own := os.path.lexists(config):
        config.rename(aside)
    try:
        config.write_text(text, encoding="utf-8")
        yield
    finally:
        config.unlink(missing_ok=True)
        if has_own:
            aside.rename(config)


def _remove(folder: Path, root: Path) -> None:
    if folder.resolve().is_relative_to(root):
        shutil.rmtree(folder, ignore_errors=True)
