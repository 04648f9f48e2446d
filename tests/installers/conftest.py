from functools import partial
from posixpath import normpath

import pytest

from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.place import Place


class Collection:
    """A repository of skills, as an installer of single skills takes it."""

    def __init__(self, repo, installer):
        self.top = repo.path.resolve().as_posix()
        self.installer = installer

    def install(self, *flags, agents=("codex",), **request):
        commit = Commit(Disk(self.top), self.top, lambda path: path.removeprefix(f"{self.top}/"))
        place = Place("/w", "/w/home", "/w/project", "/w/project")
        request = InstallRequest(agents, flags=frozenset(flags), **request)
        return Install.run(self.installer, request, commit, place)

    def names(self, *flags, **request):
        disk, folder = self.install(*flags, **request).disk, "/w/project/.agents/skills"
        return [name for name in disk.entries(folder) if disk.is_file(f"{folder}/{name}/SKILL.md")]

    def why(self, folder, file="SKILL.md", flags=()):
        return self.install(*flags).why_missing([normpath(f"{self.top}/{folder}/{file}")])


@pytest.fixture
def collection(repo):
    return partial(Collection, repo)
