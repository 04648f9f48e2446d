"""Download a published package with the user's own npm or pip, running none of its code."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from packaging.specifiers import SpecifierSet
from packaging.tags import Tag
from packaging.utils import canonicalize_name, parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from pytest_skills.artifacts.python.build_env import pip_command
from pytest_skills.artifacts.remedies import build_failure
from pytest_skills.base import limits, process
from pytest_skills.base.errors import CouldNotCheck, SkillsError
from pytest_skills.scratch.folder import Scratch, open_scratch

_NPM = re.compile(
    r"(?P<name>(@\w[\w.-]*/[\w.-]+)|[^\W_][\w.-]*)(@(?P<version>[^\W_][\w.+-]*))?", re.ASCII
)
_PYPI = re.compile(r"(?P<name>[^\W_]([\w.-]*[^\W_])?)(==(?P<version>[\w.!+-]+))?", re.ASCII)
# npm and pip take a word with such an ending for a local file, and may run what is in it.
_FILE_ENDING = re.compile(r"\.(t[gblx]z|tar(.(gz|bz2|xz|lz|lzma))?|zip|whl)$", re.IGNORECASE)
_FORMS = {
    "npm": "npm:NAME or npm:NAME@VERSION, with a version or a tag",
    "pypi": "pypi:NAME or pypi:NAME==VERSION",
}

_STEP = "the download"
_SKIPPED_FILE = re.compile(
    r"Skipping link: (?:No sources permitted|none of the wheel's tags).*?: \w+://\S*?([^/\s#?]+)"
    r"(?:[#?]\S*)?(?: |$)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Release:
    """A package in a registry. Without a version, its newest."""

    registry: str
    name: str
    version: str | None

    @classmethod
    def parse(cls, text: str) -> "Release":
        """`text` starts with `npm:` or `pypi:`. Raises SkillsError."""
        registry, _, rest = text.strip().partition(":")
        if len(rest) > limits.RELEASE_LENGTH:
            raise SkillsError(
                f"{text[:40]!r}... passes the limit of {limits.RELEASE_LENGTH} characters "
                "for a name and its version"
            )
        found = (_NPM if registry == "npm" else _PYPI).fullmatch(rest)
        with suppress(ValueError):
            if found:
                name, version = found["name"], found["version"]
                if registry == "pypi":
                    name, version = canonicalize_name(name), version and str(Version(version))
                if not any(map(_FILE_ENDING.search, (name, version or ""))):
                    return cls(registry, name, version)
        raise SkillsError(
            f"{text!r} does not name a published package: write {_FORMS[registry]}. "
            "A range, an alias, a URL or a git address is not taken; give a file by its path"
        )

    @property
    def requirement(self) -> str:
        """As its registry's client spells it."""
        separator = "@" if self.registry == "npm" else "=="
        return f"{self.name}{separator}{self.version}" if self.version else self.name

    def __str__(self) -> str:
        return f"{self.registry}:{self.requirement}"


def download(release: Release, project: Path, out: Path) -> Path:
    """Put its archive in the empty folder `out`, under the settings that hold in `project`."""
    with open_scratch(str(release)) as scratch:
        if release.registry == "npm":
            _download_tarball(release, project, out, scratch)
        else:
            _download_wheel(release, _Pip(project, out, scratch))
    files = list(out.iterdir())
    if len(files) != 1:
        raise CouldNotCheck(
            f"{_STEP} of {release} left {len(files)} files, and not one",
            "download it yourself, and give the file",
        )
    return files[0]


def _download_tarball(release: Release, project: Path, out: Path, scratch: Scratch) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise CouldNotCheck(f"npm is needed to download {release}", "install Node.js with npm")
    # Without --force, npm refuses to start in a project whose devEngines name another tool.
    options = ["--ignore-scripts", "--force", "--dry-run=false", "--loglevel=error"]
    options += ["--color=false", "--update-notifier=false", "--logs-max=0"]
    command = [npm, "pack", *options, f"--pack-destination={out}", "--", release.requirement]
    finished = scratch.attempt(_STEP, command, project)
    if finished.status != 0:
        fix = f"check the name and version, and that `npm view {release.requirement}` works here"
        raise build_failure(scratch, _STEP, finished, fix)


def _download_wheel(release: Release, pip: "_Pip") -> None:
    # Asked for wheels alone, pip would pass over a newer release that has none.
    release = Release("pypi", release.name, release.version or pip.newest(release.name))
    finished = pip.download(release)
    if finished.status == 0:
        return
    skipped = list(pip.skipped(release))
    if tags := [tag for tag in skipped if tag]:
        finished = pip.download(release, *_as_on(max(tags, key=str)))
        if finished.status == 0:
            return
    elif skipped:
        raise CouldNotCheck(
            f"{release} has only an sdist, and building that would run its code",
            "if you trust it, download the sdist and give it as a file: "
            "pytest-skills check FILE.tar.gz",
        )
    fix = f"check the name and version, and that `pip index versions {release.name}` works here"
    raise build_failure(pip.scratch, _STEP, finished, fix)


def _as_on(tag: Tag) -> list[str]:
    """The options under which pip takes a wheel for another platform. We never import it."""
    return [
        f"--implementation={tag.interpreter[:2]}",
        f"--python-version={tag.interpreter[2:]}",
        f"--abi={tag.abi}",
        f"--platform={tag.platform}",
    ]


class _Pip:
    def __init__(self, project: Path, out: Path, scratch: Scratch) -> None:
        self.scratch = scratch
        self._project = project
        self._out = out
        self._log = scratch.folder / "pip.log"
        self._command, settings = pip_command(scratch)
        nothing = scratch.folder / "nothing.txt"
        nothing.touch()
        # Either kind of file can name a source tree or allow sdists, whatever our options say.
        unset = dict.fromkeys(("PIP_CONSTRAINT", "PIP_REQUIREMENT"), nothing.as_uri())
        self._env = {**settings, **unset, "PIP_QUIET": "0", "TMPDIR": str(scratch.folder)}

    def newest(self, name: str) -> str | None:
        listing = self._run("index", "versions", "--", name).stdout
        found = re.search(rf"^{re.escape(name)} \((\d[\w.!+]*)\)$", listing, re.MULTILINE)
        return found[1] if found and not _FILE_ENDING.search(found[1]) else None

    def download(self, release: Release, *options: str) -> process.Finished:
        places = f"--dest={self._out}", f"--log={self._log}"
        only_wheel = "--no-deps", "--only-binary=:all:", "--quiet"
        return self._run("download", *only_wheel, *places, *options, "--", release.requirement)

    def skipped(self, release: Release) -> Iterator[Tag | None]:
        """The tags of the release's wheels that pip passed over, and None for its sdist."""
        wanted = SpecifierSet(f"=={release.version}" if release.version else "")
        log = self._log.read_text("utf-8", "replace") if self._log.exists() else ""
        for file in map(unquote, _SKIPPED_FILE.findall(log)):
            with suppress(ValueError):
                if file.endswith(".whl"):
                    name, version, _, tags = parse_wheel_filename(file)
                else:
                    (name, version), tags = parse_sdist_filename(file), frozenset()
                if name == release.name and wanted.contains(version, prereleases=True):
                    yield from tags or [None]

    def _run(self, action: str, *arguments: str) -> process.Finished:
        always = "--no-input", "--no-color", "--disable-pip-version-check"
        command = [*self._command, action, *always, "--ignore-requires-python", *arguments]
        return self.scratch.attempt(_STEP, command, self._project, self._env)
