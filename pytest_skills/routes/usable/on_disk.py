"""A skill that was really unpacked or installed, and whose files can be read."""

import os

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.checkout import has_crlf, is_pointer
from pytest_skills.discovery.disk import Disk
from pytest_skills.routes.usable.installed_copy import InstalledCopy


class OnDisk(InstalledCopy):
    def __init__(self, disk: Disk, installed: str, source: str) -> None:
        """The skill in the folder `source` has its copy in the folder `installed` of `disk`."""
        self.disk, self.installed, self.source = disk, installed, source

    def path(self, name: str) -> str:
        return f"{self.installed}/{name}"

    def has(self, name: str) -> bool:
        return self.disk.is_file(self.path(name))

    def text(self, name: str) -> str | None:
        return self.disk.text(self.path(name))

    def why_missing(self, name: str, needed: list[str]) -> Problem:
        return Problem(self.code, "it is not copied", "have the skill's whole folder copied")

    def why_without_content(self, name: str) -> Problem | None:
        if not is_pointer(self.disk, self.path(name)):
            return None
        cause = "it is only a Git LFS pointer, from a checkout that had not fetched its LFS files"
        fix = "run git lfs pull first; in GitHub Actions, give actions/checkout lfs: true"
        return Problem(self.code, cause, fix)

    def why_crlf(self, name: str) -> Problem | None:
        if not has_crlf(self.disk, self.path(name)):
            return None
        fix = "save it with LF line ends, and keep them with text eol=lf in .gitattributes"
        return Problem("line-ends", "it has CRLF line ends, on which a shell fails", fix)

    def why_not_executable(self, name: str) -> Problem | None:
        # Windows has no run bit to look at.
        if os.name == "nt" or _may_run(self.path(name)):
            return None
        cause = "it loses its run bit" if self.had_run_bit(name) else "the file has no run bit"
        fix = "have the skill run it through its interpreter, such as bash or python"
        return Problem("not-executable", cause, fix)

    def had_run_bit(self, name: str) -> bool:
        return _may_run(f"{self.source}/{name}")


def _may_run(path: str) -> bool:
    return bool(os.stat(path).st_mode & 0o100)
