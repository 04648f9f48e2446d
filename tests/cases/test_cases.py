"""Builds the small repositories of each YAML file here, and checks what we say of them.

A case starts in an empty git repository called kit, whose origin is github.com/acme/kit.

    files, links   path to text (a leading #! gives the run bit); link to its literal target
    make           shell, run next and then committed; it and `run` have the functions in PRELUDE
    run            shell; `pytest --skills-only` by default
    needs          a program without which the case is skipped
    xfail          why the case is expected not to hold
    truth          what the real program does, or what a user expects
    expect         model-labelled:
                   exit: the status, or a list of them
                   fail: skills that must have a failure other than could-not-check; implies exit 1
                   flag: skills that must have a failure or a warning
                   quiet: true for exit 0 with no finding at all
                   says, never: regular expressions, for the output
"""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
import yaml

PRELUDE = r"""
skill() {  # FOLDER [BODY [MORE FRONTMATTER]]
  mkdir -p "$1"
  printf -- '---\nname: %s\ndescription: Explains %s.\n%b---\n%b\n' \
    "${1##*/}" "${1##*/}" "${3:-}" "${2:-Body.}" > "$1/SKILL.md"
}
put() {  # FILE [TEXT]
  mkdir -p "$(dirname "$1")"
  if [ $# -gt 1 ]; then printf '%b\n' "$2"; else cat; fi > "$1"
}
commit() { git add -A; git commit -qm step --allow-empty; }
"""
ENVIRONMENT = {
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.invalid",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.invalid",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
}
EXPECTATIONS = {"exit", "fail", "flag", "quiet", "says", "never"}

pytestmark = pytest.mark.skipif(
    os.name == "nt" or not shutil.which("bash"), reason="the cases are written for a POSIX bash"
)


def all_cases():
    for file in sorted(Path(__file__).parent.glob("*.yaml")):
        for case in yaml.safe_load(file.read_text(encoding="utf-8")):
            fetches = re.search(r"\b(npm|pypi):\S", case.get("run", ""))
            marks = [pytest.mark.packers] if fetches or "needs" in case else []
            if "xfail" in case:
                marks.append(pytest.mark.xfail(reason=case["xfail"], strict=True))
            yield pytest.param(case, id=f"{file.stem}: {case['name']}", marks=marks)


def search_path():
    return os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


def shell(script, folder, **variables):
    return subprocess.run(
        ["bash", "-c", PRELUDE + script],
        cwd=folder,
        env={**os.environ, **ENVIRONMENT, "PATH": search_path(), **variables},
        encoding="utf-8",
        errors="replace",
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=300,
        check=False,
    )


def build(case, folder):
    folder.mkdir()
    for name, text in case.get("files", {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
        (folder / name).chmod(0o755 if text.startswith("#!") else 0o644)
    for name, target in case.get("links", {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(target)
    start = "set -e; git init -qb main; git remote add origin https://github.com/acme/kit.git"
    made = shell(f"{start}\n{case.get('make', '')}\ncommit", folder)
    assert made.returncode == 0, f"the case could not be built:\n{made.stdout}"


def unmet(expect, done, findings):
    usual = 1 if "fail" in expect else [0, 1] if "flag" in expect else 0
    statuses = expect.get("exit", usual)
    if done.returncode not in (statuses if isinstance(statuses, list) else [statuses]):
        yield f"exits with {done.returncode}"
    if expect.get("quiet"):
        yield from (f"finds {each['code']} on {each['skill']}" for each in findings)
    proven = [each for each in findings if each["code"] != "could-not-check" and each["fix"]]
    for key, levels in (("fail", {"fail"}), ("flag", {"fail", "warn"})):
        found = {f[name] for f in proven if f["level"] in levels for name in ("skill", "path")}
        yield from (f"does not {key} {each}" for each in expect.get(key, []) if each not in found)
    for pattern in expect.get("says", []):
        if not re.search(pattern, done.stdout):
            yield f"does not say {pattern}"
    for pattern in [*expect.get("never", []), "Traceback|INTERNALERROR"]:
        if re.search(pattern, done.stdout):
            yield f"says {pattern}"


@pytest.mark.parametrize("case", list(all_cases()))
def test_case(case, tmp_path_factory):
    program, expect = case.get("needs", "git"), case["expect"]
    if not shutil.which(program, path=search_path()):
        pytest.skip(f"needs {program}")
    assert expect.keys() <= EXPECTATIONS
    # Paths are printed, so the folder's name must not hold the case's own words.
    folder = tmp_path_factory.mktemp("case")
    build(case, folder / "kit")
    report = folder / "report.json"
    options = "-p no:cacheprovider -p skills"
    if expect.keys() & {"fail", "flag", "quiet"}:
        options += f" --skills-json={report}"
    done = shell(case.get("run", "pytest --skills-only"), folder / "kit", PYTEST_ADDOPTS=options)
    findings = json.loads(report.read_bytes())["findings"] if report.exists() else []
    assert not list(unmet(expect, done, findings)), done.stdout
