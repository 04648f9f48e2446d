"""Every level and exit code, for skills that need no packing."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from pytest_skills import check


class Link(NamedTuple):
    target: str


class Script(str):
    """A file with its run bit."""

    mode = 0o755


def skill(folder, rest="description: Does it\n", *, name=None, body="Do it.\n"):
    return {f"{folder}/SKILL.md": f"---\nname: {name or Path(folder).name}\n{rest}---\n{body}"}


def text_of(content):
    return json.dumps(content) if isinstance(content, dict) else content


def write(root, files):
    root.mkdir()
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            try:
                path.symlink_to(content.target)
            except OSError:
                pytest.skip("this account may not make links")
        else:
            path.write_bytes(text_of(content).encode())
            path.chmod(getattr(content, "mode", 0o644))
    return root


def graded(report):
    """The exit code, then each finding as "LEVEL CODE", with its client if it has one."""
    found = (f"{each.level} {each.code} {each.client or ''}".strip() for each in report.findings)
    return [report.exit_code, *sorted(found)]


def case(name, files, *expected, **options):
    return pytest.param(files, options, list(expected), id=name)


def table(*cases):
    return pytest.mark.parametrize(("files", "options", "expected"), cases)


COLON = "description: Use when: x\n"
OTHER = "description: Does another thing\n"
ONE = ".claude/skills/one"
TWINS = skill(".agents/skills/a", name="same") | skill(".agents/skills/b", name="same")
RIVALS = TWINS | skill(".agents/skills/b", OTHER, name="same")
DEAD_LINK = skill(ONE, body="[a](gone.md)\n")
TOO_BIG = {"big/SKILL.md": "x" * (4 * 1024 * 1024 + 1)}


@table(
    case("arrives", skill(ONE), 0),
    case("owner drops it", skill(".github/skills/one", COLON), 1,
         "fail bad-frontmatter copilot"),
    case("another client drops it", skill(ONE, COLON), 0, "warn bad-frontmatter copilot"),
    case("that client is not in use", skill(ONE, COLON), 0, clients=["claude-code"]),
    case("that client is named", skill(ONE, COLON), 1, "fail bad-frontmatter copilot",
         clients=["copilot"]),
    case("a named client never looks there", skill(ONE), 1, "fail outside-search-path codex",
         clients=["codex"]),
    case("another client's settings are broken", skill(ONE) | {"opencode.json": "{,"}, 0,
         "warn bad-config opencode"),
    case("misread", skill(ONE, 'description: "A" and b\n'), 1,
         "fail description-misread claude-code", clients=["claude-code"]),
    case("never shown", skill(".opencode/skills/one", ""), 1, "fail missing-description opencode"),
    case("hidden from the model",
         skill(ONE, "description: Does it\ndisable-model-invocation: true\n"), 0),
    case("turned off",
         skill(ONE) | {".claude/settings.json": {"skillOverrides": {"one": "off"}}}, 0),
    case("disabled", skill(".gemini/skills/one")
         | {".gemini/settings.json": {"skills": {"disabled": ["one"]}}}, 0),
    case("shadowed", RIVALS, 1, "fail shadowed gemini", clients=["gemini"]),
    case("ambiguous", RIVALS, 1, *["fail ambiguous opencode"] * 2, clients=["opencode"]),
    case("listed twice", RIVALS, 0, *["warn duplicate codex"] * 2, clients=["codex"]),
    case("clashes with its own copy", TWINS, 0),
    case("a reserved name", skill(".claude/skills/claude-api"), 1, "fail shadowed claude-code"),
    case("too deep", skill(".claude/skills/group/one"), 1, "fail too-deep claude-code"),
    case("a page of another", skill(ONE, body="Read page/SKILL.md.") | skill(f"{ONE}/page"), 0),
    case("a page that is broken",
         skill(".agents/skills/one", body="Read page/SKILL.md.")
         | skill(".agents/skills/one/page", ""), 1, "fail missing-description codex",
         clients=["codex"]),
    case("a nested folder puts its client in use",
         skill(ONE, 'description: "A" and b\n') | skill("app/.codev/skills/two"), 1,
         "fail description-misread claude-code",
         *(f"warn bad-frontmatter {name}" for name in ("codev", "copilot", "opencode"))),
)  # fmt: skip
def test_a_clients_result(tmp_path, files, options, expected):
    assert graded(check(write(tmp_path / "repo", files), **options)) == expected


@table(
    case("dead link", DEAD_LINK, 0, "warn broken-link"),
    case("two dead links", skill(ONE, body="[a](a.md) [b](b.md)\n"), 0, *["warn broken-link"] * 2),
    case("required and absent", skill(ONE), 1, "fail no-such-skill", require=["two"]),
    case("no skill", {}, 1, "fail no-such-skill"),
    case("unreadable", TOO_BIG, 3, "fail could-not-check"),
    case("unreadable, and a loss", TOO_BIG | skill("mute", ""), 1,
         "fail could-not-check", "fail missing-description"),
    case("unreadable, and a warning", TOO_BIG | DEAD_LINK, 3,
         "fail could-not-check", "warn broken-link"),
    case("strict", DEAD_LINK, 1, "fail broken-link", strict=True),
    case("strict, with the spec", skill(ONE, name="other"), 1, "fail spec-violation", strict=True),
    case("exempt", DEAD_LINK, 0, ignore=[f"broken-link:{ONE}"]),
    case("exempt and strict", DEAD_LINK, 0, ignore=[f"broken-link:{ONE}"], strict=True),
    case("exempt from the failure alone", skill(ONE, COLON, body="[a](gone.md)\n"), 0,
         "warn broken-link", clients=["copilot"], ignore=[f"bad-frontmatter:{ONE}"]),
    case("another is exempt", DEAD_LINK, 0, "warn broken-link", ignore=["broken-link:two"]),
)  # fmt: skip
def test_defects_and_settings(tmp_path, files, options, expected):
    assert graded(check(write(tmp_path / "repo", files), **options)) == expected


def test_failures_come_first(tmp_path):
    report = check(write(tmp_path / "repo", skill(".agents/skills/one", "", body="[a](a.md)")))
    levels = [each.level for each in report.findings]
    assert levels == sorted(levels)
    assert set(levels) == {"fail", "warn"}
