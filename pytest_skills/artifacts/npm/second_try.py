"""Pack an npm package as a publish would, and again after its build if skills are missing."""

import os
from collections.abc import Callable

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.folders import matching
from pytest_skills.artifacts.model import Built, Package, Unfinished
from pytest_skills.artifacts.npm.promises import holds_any, unkept_promises
from pytest_skills.artifacts.npm.release_tools import published_folder
from pytest_skills.artifacts.npm.scripts import mentions_skills, outward_step
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename
from pytest_skills.discovery.skill import SKILL_FILE

# It runs the given scripts in a fresh copy, then those of a publish if it is told to, and packs.
PackAfter = Callable[[tuple[str, ...], bool], Built]


class FolderNotMade(CouldNotCheck):
    """The folder that is published has no package.json."""


class PublishScriptFailed(Exception):
    """A script of the publish failed, and what it left behind is not worth judging."""

    def __init__(self, unfinished: Unfinished) -> None:
        self.unfinished = unfinished


def pack_as_released(package: Package, pack_after: PackAfter, *, may_build: bool) -> Built:
    """Return the tarball of a publish, or the nearest to it if one of its scripts does not pass."""

    def attempt(is_publish: bool) -> Built:
        if may_build:
            return _built_if_needed(package, lambda scripts: pack_after(scripts, is_publish))
        return pack_after((), is_publish)

    try:
        built = attempt(True)
    except PublishScriptFailed as failure:
        try:
            built = attempt(False)._replace(unfinished=failure.unfinished)
        except FolderNotMade:
            raise _needed(package, failure.unfinished) from None
    if built.unfinished and _depends_on(package, built, built.unfinished.script):
        raise _needed(package, built.unfinished)
    return built


def has_its_skills(package: Package, built: Built) -> bool:
    """Return whether the tarball has a skill, and one in each place that the manifest names."""
    return _has_skill(built) and not _lacks_skills(package, built)


def _depends_on(package: Package, built: Built, script: str) -> bool:
    """Return whether the script might have made the skills that the tarball lacks."""
    if _lacks_skills(package, built):
        return _may_need_build(package, built, (script,))
    return _may_add_skills(package, built, (script,))


def _needed(package: Package, unfinished: Unfinished) -> CouldNotCheck:
    return CouldNotCheck(
        f"{package.name} may get its skills from its {unfinished.script} script, which "
        f"{unfinished.what_happened}{unfinished.output}",
        unfinished.fix,
        manifests.read(package.manifest).location("scripts", unfinished.script),
    )


def _built_if_needed(package: Package, pack_after: Callable[[tuple[str, ...]], Built]) -> Built:
    scripts, unsafe = _release_scripts(package)
    try:
        built = pack_after(())
    except FolderNotMade:
        if unsafe and not scripts:
            raise _refusal(package, *next(iter(unsafe.items()))) from None
        if not scripts:
            raise
        built = _noted(pack_after(scripts), f"{package.name} was packed after {listed(scripts)}")
    else:
        if not (_lacks_skills(package, built) or _may_add_skills(package, built, scripts)):
            return built
        if scripts:
            built = _again(package, built, scripts, pack_after)
    manifest = manifests.read(package.manifest)
    for script, step in unsafe.items():
        if _lacks_skills(package, built) and mentions_skills(manifest, script):
            raise _refusal(package, script, step)
        built = _noted(built, f"{package.name}'s {script} script was not run: it runs `{step}`")
    return built


def listed(scripts: tuple[str, ...]) -> str:
    return f"its {' and '.join(scripts)} script{'s' if len(scripts) > 1 else ''}"


def _again(
    package: Package,
    first: Built,
    scripts: tuple[str, ...],
    pack_after: Callable[[tuple[str, ...]], Built],
) -> Built:
    try:
        built = pack_after(scripts)
    except CouldNotCheck as error:
        if _lacks_skills(package, first) and _may_need_build(package, first, scripts):
            message = f"{first.artifact.path.name} lacks its skills until it is built, and "
            raise CouldNotCheck(message + error.message, error.fix, error.problem.at) from error
        failed = f"{package.name} was judged without {listed(scripts)}, which failed: {error.fix}"
        return _noted(first, failed)
    return _noted(built, f"{package.name} was packed again after {listed(scripts)}")


def _release_scripts(package: Package) -> tuple[tuple[str, ...], dict[str, str]]:
    """Those to run, and those not to, each with the step that forbids it."""
    manifest = manifests.read(package.manifest)
    present = ["build"] if manifest.string("scripts", "build") else []
    unsafe = {name: step for name in present if (step := outward_step(manifest, name))}
    return tuple(name for name in present if name not in unsafe), unsafe


def _lacks_skills(package: Package, built: Built) -> bool:
    if published_folder(package):
        return not _has_skill(built)
    return bool(unkept_promises(package, built.artifact.files))


def _may_add_skills(package: Package, built: Built, scripts: tuple[str, ...]) -> bool:
    """A build may copy skills into a folder such as dist, which promises none by its name."""
    manifest = manifests.read(package.manifest)
    return not _has_skill(built) and any(mentions_skills(manifest, each) for each in scripts)


def _has_skill(built: Built) -> bool:
    return any(basename(name) == SKILL_FILE for name in built.artifact.files)


def _may_need_build(package: Package, first: Built, scripts: tuple[str, ...]) -> bool:
    """Not if all that is promised is there unbuilt: then the packer dropped it, or it is code."""
    manifest = manifests.read(package.manifest)
    if published_folder(package) or any(mentions_skills(manifest, each) for each in scripts):
        return True
    return not all(
        holds_any(promise, first.artifact.files) or _is_in_source(package, promise)
        for promise in unkept_promises(package, first.artifact.files)
    )


def _is_in_source(package: Package, promise: str) -> bool:
    folder = promise.removesuffix(SKILL_FILE) or "."
    return any(
        os.path.isfile(each / SKILL_FILE) or any(each.glob(f"*/{SKILL_FILE}"))
        for each in matching(package.folder, folder)
    )


def _refusal(package: Package, script: str, step: str) -> CouldNotCheck:
    return CouldNotCheck(
        f'{package.name} needs its "{script}" script, which was not run because it runs `{step}`',
        'move the steps that make files to "prepack", or name them in skills_build',
        manifests.read(package.manifest).location("scripts", script),
    )


def _noted(built: Built, note: str) -> Built:
    return built._replace(notes=(*built.notes, note))
