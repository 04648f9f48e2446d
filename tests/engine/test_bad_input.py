"""One bad skill never stops the others."""

import itertools
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from pytest_skills import check

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and signals")
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


def fifo(path):
    os.mkfifo(path)


def loop(path):
    path.symlink_to(path.name)


def write(content):
    return lambda path: path.write_bytes(content)


@pytest.mark.parametrize("root", [".agents/skills", "loose"])
@pytest.mark.parametrize(
    ("make", "code", "named"),
    [
        pytest.param(write(bytes(range(256)) * 9), "bad-frontmatter", "UTF", id="binary"),
        pytest.param(write(b"x" * (4 * 2**20 + 1)), "could-not-check", "4 MiB", id="huge"),
        pytest.param(
            write(f"---\n{ALIASES}---\n".encode()), "could-not-check", "250,000", id="aliases"
        ),
        pytest.param(
            write(b"---\na:\n " + b"[" * 9999 + b"\n---\n"),
            "could-not-check",
            "100 levels",
            id="deep",
        ),
        pytest.param(write(b"---" + b"\n" * 2**20), "could-not-check", "0.25 MiB", id="long"),
        pytest.param(fifo, "could-not-check", "regular file", marks=posix_only),
        pytest.param(loop, "broken-link", "nowhere", marks=posix_only),
    ],
)
def test_a_bad_file(repo, root, make, code, named):
    repo.skill(f"{root}/good")
    (repo.path / root / "bad").mkdir()
    make(repo.path / root / "bad/SKILL.md")
    outcome = repo.check()
    assert outcome.codes("fail") == {("bad", code)}
    assert named in outcome.findings("fail")[0]["message"]
    assert "1 failed, 1 passed" in outcome.output


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        pytest.param('"\\' * 200_000, "bad-config", id="open-strings"),
        pytest.param("/* " * 200_000, "bad-config", id="open-comments"),
        pytest.param("{file:" * 200_000, "bad-config", id="open-files"),
        pytest.param("{env:" * 200_000, "bad-config", id="open-variables"),
        pytest.param(
            json.dumps({"permission": {"skill": {"*a" * 30 + "b": "deny"}}}), "found", id="stars"
        ),
    ],
)
def test_settings_that_invite_backtracking(skill_world, settings, code):
    skill_world.skill(f".opencode/skills/{'a' * 60}")
    skill_world.file("opencode.json", settings)
    assert skill_world.discover("opencode").why("a" * 60).code == code


def test_a_comment_does_not_move_the_line_of_an_error(skill_world):
    skill_world.skill(".opencode/skills/one")
    skill_world.file("opencode.json", '{\n/* two\nlines */\n"model" "x",\n}')
    assert "opencode.json:4 " in str(skill_world.discover("opencode").why("one"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8(repo, tmp_path):
    repo.skill(".github/skills/good")
    repo.skill(os.fsdecode(b".github/skills/caf\xe9"), "description: Does it\n")
    outcome = repo.check("-v", "-p", "xdist", "-n1", f"--junitxml={tmp_path / 'j.xml'}", fresh=True)
    assert "1 failed, 1 passed" in outcome.output


def test_an_unreadable_folder(repo, monkeypatch):
    repo.skill(".claude/skills/good")
    repo.skill(".claude/skills/locked")
    scandir = os.scandir

    def guarded(path):
        # Permissions would not stop root.
        if str(path).endswith("skills/locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    outcome = repo.check()
    assert outcome.codes() == {("locked", "could-not-check")}
    assert "1 failed, 1 passed" in outcome.output


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def is_gone(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_stopping_the_run_stops_the_packer(repo, tmp_path, stop):
    pid = tmp_path / "pid"
    repo.npm(scripts={"prepack": f"echo $$ > '{pid}' && exec sleep 600"})
    repo.skill("skills/one")
    command = [sys.executable, "-m", "pytest", "-p", "skills", "--skills-only"]
    with subprocess.Popen(
        [*command, f"--basetemp={tmp_path / 'inner'}"],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert wait_until(lambda: pid.exists() and pid.read_text().strip())
        run.send_signal(getattr(signal, stop))
    assert wait_until(lambda: is_gone(pid.read_text().strip()))
    assert not list((tmp_path / "inner").rglob("*.tgz"))


CATALOGS = [
    f"{top}/marketplace.json" for top in (".claude-plugin", ".agents/plugins", ".github/plugin")
]


def catalog(entries):
    return {"name": "shop", "owner": {"name": "Acme"}, "plugins": entries}


@pytest.mark.parametrize("file", CATALOGS)
@pytest.mark.parametrize(
    ("content", "code", "named"),
    [
        pytest.param(catalog([{}] * 5001), "could-not-check", "5,000 entries", id="many"),
        pytest.param(" " * (4 * 2**20 + 1), "could-not-check", "4 MiB", id="huge"),
        pytest.param("{", "bad-config", "not valid JSON", id="broken"),
    ],
)
def test_a_catalog_that_is_not_read_never_passes(repo, file, content, code, named):
    repo.skill("skills/one")
    repo.file(file, content)
    (finding,) = check().findings
    assert (finding.level, finding.code, finding.file) == ("fail", code, file)
    assert named in finding.cause


@pytest.mark.parametrize("in_manifests", [False, True])
def test_an_endless_chain_of_plugins(repo, in_manifests):
    repo.skill("p0/skills/one")
    entries = [{"name": f"p{number}", "source": f"./p{number}"} for number in range(600)]
    for entry, following in itertools.pairwise(entries):
        manifest = {"name": entry["name"]}
        (manifest if in_manifests else entry)["dependencies"] = [following["name"]]
        repo.file(f"{entry['name']}/.claude-plugin/plugin.json", manifest)
    repo.file(CATALOGS[0], catalog(entries))
    (finding,) = (each for each in check().findings if each.skill == "one")
    assert (finding.code, "100 levels" in finding.cause) == ("could-not-check", True)


def test_pages_past_the_limit_for_all_of_them_are_listed(repo):
    repo.skill("skills/one")
    pages = [f"docs/{number}.md" for number in range(6)]
    repo.file("README.md", "".join(f"[more]({page})\n" for page in pages))
    for page in pages:
        repo.file(page, f"```\nnpx skills add acme/kit\n{'.' * 250_000}\n```\n")
    repo.commit()
    assert [each.path for each in check().not_checked] == pages[4:]


def test_a_stored_report_of_nothing_but_brackets(repo, cli):
    repo.skill("skills/one")
    repo.file("old.json", f"[{'[],' * 10**6}0]")
    refusal = "pytest-skills: old.json passes the limit of 1,000,000 brackets\n"
    assert cli("check", "--since=old.json") == (2, refusal)
