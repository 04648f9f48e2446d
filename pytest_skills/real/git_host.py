"""Commits of folders, served to an installer as if from a git host, with no network."""

import os
import shlex
import shutil
from pathlib import Path
from urllib.parse import urljoin

from pytest_skills.base import commit, limits, process
from pytest_skills.base.errors import SkillsError

# Most installers refuse file://, so git is told that this address stands for one.
ADDRESS = "https://127.0.0.1/o/r.git"
BRANCH = "main"

_LFS = {
    "filter.lfs.clean": "git-lfs clean -- %f",
    "filter.lfs.smudge": "git-lfs smudge -- %f",
    "filter.lfs.process": "git-lfs filter-process",
    "filter.lfs.required": "true",
}
# Fixed, so that the same files always give the same commit.
_SIGNATURE = {"NAME": "test", "EMAIL": "test@example.invalid", "DATE": "2020-01-01T00:00:00Z"}


def under_owner(address: str, owner: str) -> str:
    """Respell `address` as one of that owner on GitHub. Git still reads it from our own folder."""
    return f"https://github.com/{owner}/{address.rpartition('/')[2]}"


class GitHost:
    """Keeps its repositories in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Git, and git-lfs once a repository needs it.
        self.programs = [_program("git", "installing from git")]
        self._repositories: list[Path] = []
        self._served = folder / "served"
        self._settings = [
            ("protocol.file.allow", "always"),
            ("uploadpack.packObjectsHook", f": >{shlex.quote(str(self._served))};"),
        ]
        folder.mkdir()

    @property
    def has_served(self) -> bool:
        return self._served.exists()

    def publish(self, source: str, address: str) -> Path:
        """Serve what a commit of `source` would hold. Gives the folder with those files."""
        repository = self._new_repository(address)
        submodules = []
        for entry in commit.entries(source):
            path = repository / entry.path
            path.parent.mkdir(parents=True, exist_ok=True)
            if entry.kind == "submodule":
                submodules.append(entry.path)
            elif entry.kind == "link":
                path.symlink_to(entry.target)
            else:
                shutil.copyfile(f"{source}/{entry.path}", path)
                path.chmod(0o755 if entry.kind == "executable" else 0o644)
                if path.name == ".gitattributes" and b"filter=lfs" in path.read_bytes():
                    self._use_lfs()
        self._git(repository, "add", "--all", "--force")
        urls = self._submodule_urls(repository) if submodules else {}
        for name in submodules:
            url = urls.get(name, f"./{name}")
            url = urljoin(f"{address}/", url) if url.startswith(".") else url
            head = self._git(self.publish(f"{source}/{name}", url), "rev-parse", "HEAD").strip()
            self._git(repository, "update-index", "--add", "--cacheinfo", "160000", head, name)
        self._commit(repository)
        return repository

    def publish_file(self, path: str, text: str, address: str) -> None:
        """Serve a repository that has this one file."""
        repository = self._new_repository(address)
        (repository / path).parent.mkdir(parents=True, exist_ok=True)
        (repository / path).write_text(text, encoding="utf-8")
        self._git(repository, "add", "--all")
        self._commit(repository)

    def config(self) -> str:
        """The ~/.gitconfig with which git finds the repositories."""

        def quoted(text: str) -> str:
            return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'

        lines = []
        for key, value in self._settings:
            section, _, rest = key.partition(".")
            subsection, _, name = rest.rpartition(".")
            heading = f"{section} {quoted(subsection)}" if subsection else section
            lines.append(f"[{heading}]\n\t{name} = {quoted(value)}\n")
        return "".join(lines)

    def _new_repository(self, address: str) -> Path:
        repository = self.folder / f"r{len(self._repositories)}"
        repository.mkdir()
        self._repositories.append(repository)
        self._settings.append((f"url.{repository.as_uri()}.insteadOf", address))
        self._git(repository, "init", "--template=", f"--initial-branch={BRANCH}")
        return repository

    def _commit(self, repository: Path) -> None:
        self._git(repository, "commit", "--quiet", "--allow-empty", "--message=Publish")

    def _use_lfs(self) -> None:
        if len(self.programs) == 1:
            self.programs.append(_program("git-lfs", "a repository with files in LFS"))
            self._settings += _LFS.items()

    def _submodule_urls(self, repository: Path) -> dict[str, str]:
        if not (repository / ".gitmodules").is_file():
            return {}
        listed = self._git(repository, "config", "--file=.gitmodules", "--null", "--list")
        values = dict(each.partition("\n")[::2] for each in listed.split("\0"))
        paths = {key.removesuffix("path"): values[key] for key in values if key.endswith(".path")}
        return {path: values[f"{key}url"] for key, path in paths.items() if f"{key}url" in values}

    def _git(self, repository: Path, *arguments: str) -> str:
        settings = [*self._settings, ("maintenance.auto", "false"), ("core.hooksPath", os.devnull)]
        options = [word for key, value in settings for word in ("-c", f"{key}={value}")]
        env = {
            "PATH": os.pathsep.join([*(str(each.parent) for each in self.programs), os.defpath]),
            "HOME": str(self.folder),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ATTR_NOSYSTEM": "1",
            "GIT_ALLOW_PROTOCOL": "",
        }
        for role in ("AUTHOR", "COMMITTER"):
            env |= {f"GIT_{role}_{name}": value for name, value in _SIGNATURE.items()}
        command: list[str | Path] = [self.programs[0], *options, *arguments]
        finished = process.run(command, cwd=repository, seconds=limits.GIT_SECONDS, env=env)
        if finished.status != 0:
            raise SkillsError(f"git could not commit the folder:\n{finished.last_lines()}")
        return finished.stdout


def _program(name: str, purpose: str) -> Path:
    found = shutil.which(name)
    if found is None:
        raise SkillsError(f"{purpose} needs {name}, which is not on PATH")
    return Path(found).resolve()
