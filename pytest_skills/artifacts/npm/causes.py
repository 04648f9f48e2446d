"""Explain why npm, pnpm, Yarn or Bun left a file out."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.build_command import SETTING
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.ignore_files import (
    deciding_index,
    escaped,
    folders_between,
    rule_in,
)
from pytest_skills.artifacts.loss import (
    Loss,
    all_quoted,
    left_out,
    left_out_by,
    left_out_by_setting,
    quoted,
)
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.model import Built, Package
from pytest_skills.artifacts.npm.packers import (
    Packer,
    scripts_switch,
    used_packer,
)
from pytest_skills.artifacts.npm.promises import holds_any
from pytest_skills.artifacts.npm.release_tools import published_folder
from pytest_skills.artifacts.npm.scripts import mentions_skills
from pytest_skills.artifacts.npm.second_try import listed
from pytest_skills.base.edits import Edit, SetKey
from pytest_skills.base.paths import posix
from pytest_skills.base.patterns import covers, is_literal, matches, tidy
from pytest_skills.base.problem import Problem

_NEVER_PACKED = (
    *("node_modules", ".git", ".hg", ".svn", "CVS", ".npmrc", ".npmignore", ".gitignore"),
    *(".DS_Store", "._*", ".*.swp", "*.orig", "npm-debug.log"),
)
_NEVER_PACKED_BY_BUN = ("bunfig.toml", ".env.production")


def why_missing(loss: Loss) -> Problem:
    packer = used_packer(loss.package)
    unknown = loss.unknown(packer.name, packer.pack_command)
    return next(_causes(loss, manifests.read(loss.package.manifest), packer), unknown)


def _causes(loss: Loss, manifest: Manifest, packer: Packer) -> Iterator[Problem]:
    """The likeliest first."""
    if loss.path.startswith("../"):
        yield _outside_package(
            loss.package,
            manifest,
            loss.inside(loss.own_folder),
            loss.leaving_private(loss.own_folder),
        )
    if published := published_folder(loss.package):
        directory, at = published.path, published.at
        if not loss.path.startswith(f"{directory}/"):
            folder = loss.inside(loss.own_folder)
            cause = (
                f"{quoted(published.setting)} is {quoted(directory)}, so {published.publisher} "
                "packs only that folder"
            )
            fix = f"copy {folder} to {directory}/{folder} when you build"
            fix += loss.leaving_private(loss.own_folder)
            file = Path(str(at.file))
            if at.key:
                yield loss.setting(manifests.read(file), list(at.key), cause, fix)
            else:
                yield left_out_by(loss.package, file, at.line, f"says that {cause}", fix)
        return
    if loss.link:
        fix = 'replace the link with the real files, or copy them there in a "prepack" script'
        yield loss.linked(loss.link, "links don't survive packing and installing", fix)
    never = _NEVER_PACKED + (_NEVER_PACKED_BY_BUN if packer.name == "bun" else ())
    for part in loss.path.split("/"):
        if any(fnmatchcase(part, pattern) for pattern in never):
            yield left_out(f"{packer.name} never packs {quoted(part)}", "give it another name")

    has_files = isinstance(manifest.get("files"), list)
    if has_files:
        yield from _files_causes(loss, manifest, packer)
    yield from _ignore_causes(loss, has_files)


def _outside_package(package: Package, manifest: Manifest, path: str, leaving: str = "") -> Problem:
    name = path.rpartition("/")[2]
    fix = f'copy {path} into the package in a "prepack" script{leaving}, '
    fix += f'and list {quoted(name)} in "files"'
    for index, entry in _files(manifest):
        if entry.startswith("../") and (tidy(entry).startswith(path) or covers(entry, path)):
            text = f'"files" has {quoted(entry)}, but nothing outside the package can ship'
            return left_out_by_setting(package, manifest, ["files", index], text, fix)
    return left_out(f"{path} is outside the package, from where nothing can ship", fix)


def _files(manifest: Manifest) -> list[tuple[int, str]]:
    return [each for each in enumerate(manifest.array("files")) if isinstance(each[1], str)]


def _files_causes(loss: Loss, manifest: Manifest, packer: Packer) -> Iterator[Problem]:
    named = all_quoted(loss.entries())
    add = manifest.append(("files",), *loss.entries())
    entries = _files(manifest)
    wanted = [(index, entry) for index, entry in entries if not entry.startswith("!")]
    covering = [(index, entry) for index, entry in wanted if covers(entry, loss.path)]

    def blame(
        index: int, entry: str, effect: str, fix: str, edits: tuple[Edit, ...] = ()
    ) -> Problem:
        return loss.setting(
            manifest, ["files", index], f'"files" has {quoted(entry)}, {effect}', fix, edits
        )

    if not covering:
        skill_file = loss.inside(loss.skill / "SKILL.md")
        for index, entry in wanted:
            if "/" in tidy(entry) and covers(entry, skill_file):
                effect = "which takes only part of the skill's folder"
                yield blame(index, entry, effect, f'add {named} to "files"', add)
        text = f'"files" is {quoted(manifest.get("files"))}'
        yield loss.setting(manifest, ["files"], text, f'add {named} to "files"', add)
    for index, entry in entries:
        if entry.startswith("!") and _negation_matches(entry[1:], loss.path):
            is_meant = is_literal(entry[1:]) or loss.is_singled_out_by(entry[1:])
            edits: tuple[Edit, ...] = ()
            if packer.name in ("npm", "pnpm") and not (is_meant or _hides_private(entry[1:], loss)):
                # The last entry that matches a file decides.
                fix = f'add {quoted(escaped(loss.path))} at the end of "files"'
                edits = manifest.append(("files",), escaped(loss.path))
            else:
                excludes = partial(_negation_matches, entry[1:])
                fix = loss.removal(entry, '"files"', excludes, loss.package.folder, "!")
            yield blame(index, entry, "which excludes it", fix, edits)
    if packer.name == "yarn" and all(_only_matches_above(entry, loss) for _, entry in covering):
        for index, entry in covering:
            effect = "and Yarn does not look inside the folders that a wildcard matches"
            fix = f'replace {quoted(entry)} with {named} in "files"'
            edit = SetKey(posix(manifest.path), ("files", index), loss.entries()[0])
            yield blame(index, entry, effect, fix, (edit, *add[1:]))


def _negation_matches(pattern: str, path: str) -> bool:
    return covers(pattern, path) or deciding_index([pattern], path) is not None


def _hides_private(negation: str, loss: Loss) -> bool:
    """Whether it excludes a folder with private files, which npm packs whole if one is listed."""
    return any(
        _negation_matches(negation, loss.inside(folder)) and loss.private_in(folder)
        for folder in list(folders_between(loss.package.folder, loss.source))[:-1]
    )


def _only_matches_above(entry: str, loss: Loss) -> bool:
    return not is_literal(entry) and not matches(entry, loss.path)


def _ignore_causes(loss: Loss, has_files: bool) -> Iterator[Problem]:
    package = loss.package
    for above in folders_between(package.workspace, loss.source):
        is_nested = not package.folder.is_relative_to(above)
        if has_files and not is_nested:
            return
        if not (rule := rule_in(_ignore_file(above), loss.source)):
            continue
        if is_nested:
            yield loss.ignored(rule, ', which beats "files"' if has_files else "")
        elif rule.file.name == ".npmignore" and above == package.folder:
            yield loss.ignored(rule, "")
        else:
            # Adding "files" would switch off every other line of this file too.
            remark = f', and {package.shown(package.manifest)} has no "files"'
            # A workspace's lines are read as if they stood at the top of the member's own file.
            own = None if above == package.folder else _ignore_file(package.folder)
            yield loss.ignored(rule, remark, own)


def _ignore_file(folder: Path) -> Path:
    """An .npmignore, even an empty one, masks the .gitignore beside it."""
    return folder / (".npmignore" if os.path.isfile(folder / ".npmignore") else ".gitignore")


def why_never_made(package: Package, named: str, built: Built | None) -> Problem | None:
    manifest, packer = manifests.read(package.manifest), used_packer(package)
    if named.startswith("../"):
        return _outside_package(package, manifest, tidy(named))
    makers = [
        script
        for script in ("prepack", "prepare", "prepublishOnly", "prepublish")
        if mentions_skills(manifest, script)
    ]
    if {"prepack", "prepare"} & set(makers) and (switch := scripts_switch(package)):
        text = f"turns scripts off, so {quoted(makers[0])} never makes {named}"
        # The setting also keeps the install scripts of dependencies from running, so it stays.
        command = f"{packer.name} run {makers[0]}"
        fix = f"run `{command}` before you publish, and set {SETTING} to that command"
        return left_out_by(package, *switch, text, fix)
    steps = built.steps if built else ()
    for script in () if SETTING in steps else makers:
        if script in steps or (built and built.unfinished):
            continue
        if script.startswith("prepublish") or (script == "prepare" and packer.name == "yarn"):
            return left_out_by_setting(
                package,
                manifest,
                ["scripts", script],
                f"leaves {named} to {quoted(script)}, which `{packer.pack_command}` does not run",
                f'move that step from {quoted(script)} to "prepack"',
            )
    if built and steps and not holds_any(named, built.artifact.files):
        return _not_built(package, manifest, named, steps)
    return None


def _not_built(package: Package, manifest: Manifest, named: str, steps: tuple[str, ...]) -> Problem:
    if SETTING in steps:
        ran, fix = SETTING, f"have {SETTING} put the skills there"
    else:
        ran = listed(steps)
        fix = f"have {quoted(steps[0])} put the skills there, or set {SETTING} to what does"
    indexes = [index for index, entry in _files(manifest) if tidy(entry) == named]
    return left_out_by_setting(
        package,
        manifest,
        ["files", indexes[0]] if indexes else [],
        f"names {named}, but nothing there was packed even after {ran} ran",
        f"{fix}; if none should ship, take it out of the manifest",
    )


def why_not_executable(loss: Loss) -> Problem | None:
    package = loss.package
    if package.ecosystem is not Ecosystem.NPM:
        return None
    if (packer := used_packer(package)).name in ("npm", "bun"):
        return None
    manifest, key = manifests.read(package.manifest), ("publishConfig", "executableFiles")
    return loss.setting(
        manifest,
        key,
        f"does not list it as executable, so {packer.name} clears its run bit",
        f'add {quoted(f"./{loss.path}")} to "publishConfig.executableFiles"',
        manifest.append(key, f"./{loss.path}"),
    )
