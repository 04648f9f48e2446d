import random
import subprocess

import pytest

from pytest_skills.base.patterns import IgnoreRules, covers, expand_braces, matches
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.git import is_ignored


@pytest.mark.parametrize(
    ("lines", "path", "ignored"),
    [
        ([".claude/", "!.claude/skills/"], ".claude/skills/a/SKILL.md", True),
        ([".claude/", "!SKILL.md"], ".claude/skills/a/SKILL.md", True),
        ([".claude/*", "!.claude/skills/"], ".claude/skills/a/SKILL.md", False),
        (["*.md", "!skills/"], "skills/a/SKILL.md", True),
        (["scripts/"], "a/scripts", False),
        (["scripts/"], "a/scripts/", True),
        (["skills/**"], "skills/", False),
    ],
)
def test_folders_above_are_tested_first(lines, path, ignored):
    assert IgnoreRules(lines).ignores(path) is ignored


def test_a_malformed_line_is_listed_and_passed_over():
    rules = IgnoreRules(["foo\\", "# a comment\\", "", "bar"])
    assert rules.invalid == ["foo\\"]
    assert not rules.ignores("foo")
    assert rules.deciding_index("bar/file") == 3


def test_ignore_rules_agree_with_git(tmp_path):
    files = ["a/b/a/x.md", "a/b/y", "a/x.md", "b/a/b", "b/.c/x.md", "x.md"]
    chance, expected = random.Random(0), set()
    for number in range(300):
        lines = [
            chance.choice(["", "", "!"])
            + chance.choice(["", "", "/"])
            + "/".join(chance.sample(["a", "b", "*", "**", "*.md", ".c"], chance.randint(1, 2)))
            + chance.choice(["", "/"])
            for _ in range(3)
        ]
        (tmp_path / str(number)).mkdir()
        (tmp_path / str(number) / ".gitignore").write_text("\n".join(lines))
        expected |= {f"{number}/{file}" for file in files if IgnoreRules(lines).ignores(file)}
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    answer = subprocess.run(
        ["git", "-c", "core.excludesFile=", "check-ignore", "-z", "--stdin"],
        input="\0".join(f"{number}/{file}" for number in range(300) for file in files),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert set(answer.stdout.split("\0")[:-1]) == expected


@pytest.mark.parametrize(
    ("pattern", "path", "whole", "covered"),
    [
        ("./skills/", "skills/a/SKILL.md", False, True),
        ("skills/**", "skills", True, True),
        ("skills/*", "skills", False, False),
        ("skills\\*\\SKILL.md", "skills/a/SKILL.md", True, True),
        ("{lib,{skills,docs}}/*", "skills/a/SKILL.md", False, True),
        ("**/*.md", ".agents/SKILL.md", True, True),
        ("**", "../skills", False, False),
        (".*", "../skills", False, False),
    ],
)
def test_globs(pattern, path, whole, covered):
    assert (matches(pattern, path), covers(pattern, path)) == (whole, covered)


def test_wildcards_can_skip_hidden_names():
    assert not matches("**/*", ".agents/SKILL.md", dots=False)
    assert matches(".agents/**/*", ".agents/SKILL.md", dots=False)


@pytest.mark.parametrize("pattern", ["{a,b}" * 60, "{1..999999999}", "{a," * 5000 + "}" * 5000])
def test_braces_past_the_limit_stay_text(pattern):
    assert expand_braces(pattern) == [pattern]
    assert not covers(pattern, "a" * 60)


def test_many_wildcards_end():
    assert not matches("*a" * 40 + "b", "a" * 200)
    assert not matches("**/a/" * 30 + "b", "a/" * 80 + "c")


def test_a_scan_reads_past_a_malformed_line(tmp_path):
    for folder in (".git", "vendor/kept", "src"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / ".gitignore").write_text("foo\\\nvendor/\n!kept/\n")
    top = tmp_path.resolve().as_posix()
    assert is_ignored(Disk(top), f"{top}/vendor/kept")
    assert not is_ignored(Disk(top), f"{top}/src")
