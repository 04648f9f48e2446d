"""Refusing to write a report over anything but an earlier report of its kind."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

from pytest_skills.base import limits
from pytest_skills.base.errors import SkillsError

# Every release has started its reports in these ways.
_JSON_START = b'{\n  "format": 1,\n  "skills": ['
_PAGE_START = b"<!doctype html>"
_PAGE_MARKS = (b"content=\"default-src 'none'; ", b"<title>Agent Skills: ")
_SARIF_MARK = b'"driver": {\n          "name": "pytest-skills",'
_HEAD_BYTES = 1024


def check_paths(given: Iterable[tuple[str, Path | None, Callable[[str, Path], None]]]) -> None:
    """Put each option's path to its own check, and refuse two reports in one file."""
    options: dict[str, str] = {}
    for option, path, check in given:
        if path:
            check(option, path)
            if (other := options.setdefault(os.path.realpath(path), option)) != option:
                raise SkillsError(f"{other} and {option} name the same file")


def check_page_path(option: str, path: Path) -> None:
    """Raise SkillsError unless the page can go to `path` with nothing of the user's lost."""
    _check_path(option, path, "a page", _is_page)


def check_json_path(option: str, path: Path) -> None:
    """Raise SkillsError unless the JSON can go to `path` with nothing of the user's lost."""
    _check_path(option, path, "a JSON report", _is_json_report)


def check_sarif_path(option: str, path: Path) -> None:
    """Raise SkillsError unless the SARIF can go to `path` with nothing of the user's lost."""
    _check_path(option, path, "a SARIF report", _is_sarif_report)


def _check_path(option: str, path: Path, kind: str, is_ours: Callable[[IO[bytes]], bool]) -> None:
    # As it will be written: `absent/../file` names nothing until its folders have been made.
    target = Path(os.path.realpath(path))
    try:
        if target.is_dir():
            fault = "is a folder"
        elif blocker := next(filter(Path.is_file, target.parents), None):
            fault = f"lies below the file {blocker}"
        elif target.is_file() and target.stat().st_size:
            with target.open("rb") as file:
                if is_ours(file):
                    return
            fault = f"holds something other than {kind} of pytest-skills, and was left as it is"
        else:
            return  # It is new or empty, or a device or a pipe.
    except OSError as error:
        fault = f"cannot be read: {error.strerror}"
    raise SkillsError(
        f"{option} takes the file to write, but {path} {fault}; "
        f"give {option} the name of a new file, or of an earlier report"
    )


def _is_page(file: IO[bytes]) -> bool:
    head = file.read(_HEAD_BYTES)
    return head.startswith(_PAGE_START) and all(mark in head for mark in _PAGE_MARKS)


def _is_sarif_report(file: IO[bytes]) -> bool:
    """Return whether its only run is ours. A file that merges several tools' runs is not."""
    content = file.read(limits.REPORT_BYTES + 1)
    if len(content) > limits.REPORT_BYTES:
        return _SARIF_MARK in content[:_HEAD_BYTES]
    try:
        tools = [run["tool"]["driver"]["name"] for run in json.loads(content)["runs"]]
    except (ValueError, RecursionError, LookupError, TypeError):
        return False
    return tools == ["pytest-skills"]


def _is_json_report(file: IO[bytes]) -> bool:
    content = file.read(limits.REPORT_BYTES + 1)
    if len(content) > limits.REPORT_BYTES:
        return content.startswith(_JSON_START)
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        return False
    if not isinstance(data, dict) or not isinstance(data.get("format"), int):
        return False
    return all(isinstance(data.get(key), list) for key in ("skills", "findings"))
