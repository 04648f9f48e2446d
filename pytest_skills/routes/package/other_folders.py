"""Find the releases that publish a folder which we do not pack."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.npm import release_tools
from pytest_skills.base.paths import posix, within
from pytest_skills.base.problem import Location
from pytest_skills.base.yaml_tree import Mapping, Node, Scalar, Sequence, YamlError, compose
from pytest_skills.installers.commands.shell import commands, logical_lines
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.unfollowed import Unfollowed

_REMEDY = "pack that folder as your release does, and give the tarball to pytest-skills check"
_PUBLISHERS = ("npm", "pnpm", "yarn", "bun", "lerna")
_FOLDER_OPTIONS = ("--prefix", "-C", "--dir", "--cwd", "--contents")
_OTHER_OPTIONS = (
    *("--access", "--tag", "--registry", "--otp", "--workspace", "-w", "--filter", "-F"),
    *("--pack-destination", "--destination", "--out", "-o", "--filename", "-f", "--loglevel"),
    *("--publish-branch", "--new-version", "--userconfig", "--cache", "--auth-type"),
)
_SUBSHELL = re.compile(r"(?<![$\w])\(([^()]*)\)")
_EXPRESSION = re.compile(r"\$\{\{[^{}]*\}\}")


class _Release(NamedTuple):
    text: str
    at: Location
    # Such as "the script release".
    source: str
    folder: str


def unpacked_releases(repository: Repository, packages: list[Package]) -> Iterator[Unfollowed]:
    """Yield each setting, script and workflow step that publishes a folder that is not packed."""
    packed = set()
    for package in packages:
        yield from _unread_settings(package)
        published = release_tools.published_folder(package)
        packed.add(posix(package.folder))
        packed.add(_joined(posix(package.folder), published.path if published else "."))
    releases = [release for package in packages for release in _in_scripts(package)]
    for release in dict.fromkeys([*releases, *_in_workflows(repository.top)]):
        if release.folder in packed or _is_other_source(repository, release.folder, packages):
            continue
        # In a workspace, a folder whose name is worked out stands for each of the members.
        if len(packages) > 1 and re.search(r"[$*]", posixpath.basename(release.folder)):
            continue
        is_inside = within(release.folder, repository.top)
        shown = repository.show(release.folder) if is_inside else release.folder
        reason = f"{release.source} runs it on the folder {shown}, which we did not pack"
        yield Unfollowed(release.text, release.at, reason, _REMEDY)


def _unread_settings(package: Package) -> Iterator[Unfollowed]:
    if at := release_tools.folder_in_code(package):
        reason = "a program sets it, so we cannot tell which folder semantic-release publishes"
        yield Unfollowed("pkgRoot", at, reason, _REMEDY)
    lerna = release_tools.lerna_folder(package)
    if lerna and lerna.path != "." and release_tools.has_lerna_assets(package):
        reason = "Lerna copies its assets into that folder, which we did not pack"
        yield Unfollowed(lerna.path, lerna.at, reason, _REMEDY)


def _is_other_source(repository: Repository, folder: str, packages: list[Package]) -> bool:
    """Return whether the folder is the source of another package, and not a build's output."""
    file = f"{folder}/package.json"
    name = manifests.read(Path(file)).string("name") if within(folder, repository.top) else ""
    is_other = bool(name) and all(package.name != name for package in packages)
    return is_other and not repository.ignored_by_git(file)


def _in_scripts(package: Package) -> Iterator[_Release]:
    manifest = manifests.read(package.manifest)
    for name in manifest.table("scripts"):
        for _, text, folder in _in_shell(manifest.string("scripts", name), posix(package.folder)):
            yield _Release(text, manifest.location("scripts", name), f"the script {name}", folder)


def _in_workflows(top: str) -> Iterator[_Release]:
    for file in sorted(Path(top, ".github", "workflows").glob("*.y*ml")):
        text = manifests.read(file).text
        # GitHub runs no workflow that it cannot read.
        with suppress(YamlError):
            workflow = compose(text) if re.search("publish|pack", text) else None
            jobs = _child(workflow, "jobs")
            for _, job in jobs.pairs if isinstance(jobs, Mapping) else ():
                yield from _in_job(workflow, job, posix(file), top)


def _in_job(workflow: Node | None, job: Node, file: str, top: str) -> Iterator[_Release]:
    key = ("defaults", "run", "working-directory")
    default, steps = _text(job, *key) or _text(workflow, *key), _child(job, "steps")
    for step in steps.children if isinstance(steps, Sequence) else ():
        if isinstance(run := _child(step, "run"), Scalar):
            start = _joined(top, _text(step, "working-directory") or default)
            # The text of a block starts on the line after its `|`.
            first = run.line + (not run.plain and run.end[0] > run.start[0])
            for offset, text, folder in _in_shell(_text(run), start):
                yield _Release(text, Location(file, first + offset), "a workflow", folder)
        action, given = _text(step, "uses"), _text(step, "with", "package")
        if action.lower().startswith("js-devtools/npm-publish@") and not given.endswith(".tgz"):
            folder = _joined(top, given.removesuffix("package.json"))
            yield _Release(action, Location(file, step.line), "a workflow", folder)


def _in_shell(code: str, folder: str) -> Iterator[tuple[int, str, str]]:
    """Yield the line from zero, the text and the folder of each command that packs or publishes."""
    if "publish" not in code and "pack" not in code:
        return
    earlier: list[str] = []
    for number, line, _ in logical_lines(code, 0):
        for command in commands(_SUBSHELL.sub(r"pushd . ; \1 ; popd ", line), number):
            program, *arguments = command.words
            if program == "popd" or command.words == ["cd", "-"]:
                folder = earlier.pop() if earlier else folder
            elif program in ("cd", "pushd") and arguments:
                earlier += [folder] if program == "pushd" or not earlier else []
                folder = _joined(folder, arguments[-1])
            elif (given := _folder_given(command.words)) is not None:
                yield command.line, command.text, _joined(folder, given)


def _folder_given(words: list[str]) -> str | None:
    """Return the folder that a command packs or publishes, or None if it does neither."""
    folder, plain, rest = ".", [], iter(words)
    for word in rest:
        option, has_value, value = word.partition("=")
        if option in (*_FOLDER_OPTIONS, *_OTHER_OPTIONS):
            value = value if has_value else next(rest, "")
            folder = posixpath.join(folder, value) if option in _FOLDER_OPTIONS else folder
        elif not word.startswith("-") and word not in (
            "then",
            "do",
            "else",
            "npx",
            "true",
            "false",
        ):
            plain.append(word)
    while len(plain) > 2 and plain[0] in _PUBLISHERS and plain[1] in (*_PUBLISHERS, "pm", "exec"):
        del plain[1 if plain[1] in ("pm", "exec") else 0]
    if len(plain) < 2 or plain[0] not in _PUBLISHERS or plain[1] not in ("publish", "pack"):
        return None
    given = plain[2] if len(plain) > 2 and plain[0] != "lerna" else "."
    # `npm pack NAME` fetches from the registry, and a tarball was packed by another command.
    is_fetched = plain[1] == "pack" and not re.match(r"[./]|[^@]*/", given)
    if is_fetched or given.endswith((".tgz", ".tar.gz")):
        return None
    # A variable may hold an option or a tarball as well as a folder.
    return folder if given.startswith("$") and "/" not in given else posixpath.join(folder, given)


def _joined(folder: str, path: str) -> str:
    path = re.sub(r"^\$\{?GITHUB_WORKSPACE\}?", ".", path)
    return posixpath.normpath(posixpath.join(folder, path))


def _child(node: Node | None, *keys: str) -> Node | None:
    for key in keys:
        pairs = node.pairs if isinstance(node, Mapping) else []
        node = next((value for name, value in pairs if _text(name) == key), None)
    return node


def _text(node: Node | None, *keys: str) -> str:
    """Return a scalar's text, with each of GitHub's expressions as one word."""
    found = _child(node, *keys)
    text = found.text if isinstance(found, Scalar) else ""
    text = re.sub(r"\$\{\{ *github\.workspace *\}\}", "$GITHUB_WORKSPACE", text)
    return _EXPRESSION.sub(lambda expression: "".join(expression[0].split()), text)
