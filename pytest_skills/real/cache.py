"""The per-user cache of real clients: `clients/NAME/VERSION/`."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from pytest_skills.base import process, temporary
from pytest_skills.base.errors import SkillsError
from pytest_skills.real.node import node_for
from pytest_skills.real.programs import Program, program_named

INSTALL_SECONDS = 1800
# Written last, so a folder without it is the remains of an interrupted install.
COMPLETE = "complete"
# Exact versions only: npm would also take a range, a tag or an address here.
_VERSION = re.compile(r"[0-9]+\.[0-9]+\.[0-9]+[0-9A-Za-z.+-]*")


def cache_folder() -> Path:
    moved = os.environ.get("PYTEST_SKILLS_CACHE")
    if moved:
        return Path(moved).expanduser().resolve()
    return platformdirs.user_cache_path("pytest-skills", appauthor=False).resolve()


def installed_versions(name: str) -> list[str]:
    """The complete installs of a client, oldest first."""
    markers = (cache_folder() / "clients" / name).glob(f"*/{COMPLETE}")
    versions = [marker.parent.name for marker in markers]
    return sorted(versions, key=lambda version: [int(n) for n in re.findall("[0-9]+", version)])


def installed_folder(name: str, version: str) -> Path:
    folder = _folder(name, version)
    if not (folder / COMPLETE).is_file():
        raise not_installed(name, version)
    return folder


def not_installed(name: str, version: str = "") -> SkillsError:
    is_given = program_named(name).registry == "given"
    how = f"{name} --from=PATH" if is_given else f"{name}@{version}"
    return SkillsError(
        f"the real {f'{name} {version}'.strip()} is not installed\n"
        f"  fix:   pytest-skills clients install {how}"
    )


def keep_copy(name: str, version: str, binary: Path) -> None:
    """Install a program that is one file, which the user has."""
    folder = _folder(name, version)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{version}.lock")):
            if not (folder / COMPLETE).is_file():
                shutil.copy(binary, folder / program_named(name).command)
                (folder / COMPLETE).touch()
    except OSError as error:
        raise SkillsError(f"could not install {name}@{version}: {error}") from error


def install(name: str, version: str, progress: Callable[[str], None]) -> str:
    """Fetch a client unless it is there already. Returns its version, which resolves `latest`."""
    program = program_named(name)
    if program.registry == "given":
        raise not_installed(name)
    if version == "latest":
        progress(f"looking up the latest {program.package}")
        version = _latest(program)
    folder = _folder(name, version)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{version}.lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            progress(f"waiting for another install of {name}@{version}")
            lock.acquire()
        try:
            _install_once(program, f"{name}@{version}", folder, progress)
        finally:
            lock.release()
    except OSError as error:
        raise SkillsError(
            f"could not install {name}@{version}: {error}\n"
            "  fix:   set PYTEST_SKILLS_CACHE to a folder that you can write to"
        ) from error
    return version


def venv_python(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _folder(name: str, version: str) -> Path:
    if not _VERSION.fullmatch(version):
        raise SkillsError(f'"{version}" is not a version of {name}; write it as in {name}@1.2.3')
    return cache_folder() / "clients" / name / version


def _install_once(
    program: Program, client: str, folder: Path, progress: Callable[[str], None]
) -> None:
    if (folder / COMPLETE).is_file():
        progress(f"{client} is already installed")
        return
    if program.registry == "npm" and program.native is None:
        _npm()
        node_for(client, program)
    progress(f"downloading {program.package} {folder.name}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        _download(program, folder.name, folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    (folder / COMPLETE).touch()
    progress(f"installed {client} in {folder}")


def _download(program: Program, version: str, folder: Path) -> None:
    purpose = f"install {program.package} {version}"
    if program.registry == "pypi":
        _run([*_new_pip(folder), "install", f"{program.package}=={version}"], folder, purpose)
        return
    # No scripts: some start the client, which would then run in the user's real home.
    options = ["--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"]
    where = ["--global=false", f"--prefix={folder}"]
    _run([_npm(), "install", *options, *where, f"{program.package}@{version}"], folder, purpose)
    _refuse_other_release(program, version, folder / "node_modules")


def _refuse_other_release(program: Program, version: str, modules: Path) -> None:
    """Where a release lacks its platform's package, npm may settle for an older one."""
    packages = [modules / program.package]
    for binary in modules.glob(program.native) if program.native else ():
        packages += [each for each in binary.parents if each.is_relative_to(modules)]
    for manifest in filter(Path.is_file, (each / "package.json" for each in packages)):
        got = str(json.loads(manifest.read_bytes()).get("version"))
        if got != version and not got.startswith(f"{version}-"):
            package = manifest.parent.relative_to(modules).as_posix()
            raise SkillsError(
                f"npm gave {package} {got} in place of {version}, so nothing was installed\n"
                f"  fix:   ask for {got}, or try again once the registry has {version}"
            )


def _latest(program: Program) -> str:
    purpose = f"find the latest {program.package}"
    with temporary.folder() as scratch:
        folder = Path(scratch)
        if program.registry == "npm":
            return _run([_npm(), "view", program.package, "version"], folder, purpose).strip()
        dry_run = ["install", "--dry-run", "--no-deps", "--quiet", "--report=-", program.package]
        report = json.loads(_run([*_new_pip(folder), *dry_run], folder, purpose))
        return str(report["install"][0]["metadata"]["version"])


def _new_pip(venv: Path) -> list[str | Path]:
    _run([sys.executable, "-m", "venv", venv], venv, "make a virtual environment")
    return [venv_python(venv), "-I", "-m", "pip", "--disable-pip-version-check"]


def _npm() -> str:
    npm = shutil.which("npm")
    if npm is None:
        raise SkillsError("npm is not on PATH\n  fix:   install Node.js, which includes it")
    return npm


def _run(command: Sequence[str | Path], cwd: Path, purpose: str) -> str:
    finished = process.run(command, cwd=cwd, seconds=INSTALL_SECONDS)
    if finished.status is None:
        raise SkillsError(f"could not {purpose} in {INSTALL_SECONDS} seconds")
    if finished.status != 0:
        raise SkillsError(f"could not {purpose}:\n{finished.last_lines()}")
    return finished.stdout
