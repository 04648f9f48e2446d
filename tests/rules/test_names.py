"""What names a skill that is not there: calls, subagents, paths and the lock file."""

import pytest

from pytest_skills import check

CODE = "names-missing-skill"
MANUAL = "name: deploy\ndescription: Deploys.\ndisable-model-invocation: true\n"


def named(**settings):
    return [finding for finding in check(**settings).findings if finding.code == CODE]


def places(**settings):
    return [(finding.level, finding.file, finding.line) for finding in named(**settings)]


def plugins(repo, body="Plan.\n"):
    entries = [{"name": name, "source": f"./{name}"} for name in ("kit", "sea")]
    catalog = {"name": "shop", "owner": {"name": "Acme"}, "plugins": entries}
    repo.file(".claude-plugin/marketplace.json", catalog)
    for name in ("kit", "sea"):
        repo.file(f"{name}/.claude-plugin/plugin.json", {"name": name})
    repo.skill("kit/skills/plan", body=body)
    repo.skill("sea/skills/tides")
    repo.file("kit/commands/git/push.md", "Push.\n")


def subagent(repo, skills, folder=".claude"):
    text = f"---\nname: reviewer\ndescription: Reviews.\nskills: {skills}\n---\nReview.\n"
    repo.file(f"{folder}/agents/reviewer.md", text)


def lock(repo, *names):
    entries = {name: {"source": "acme/sea", "sourceType": "github"} for name in names}
    repo.file("skills-lock.json", {"version": 1, "skills": entries})


@pytest.mark.parametrize(
    ("body", "fix"),
    [
        ("Run `/kit:count`.", "add kit/skills/count/SKILL.md"),
        ("Then run **/sea:tide**.", 'write "/sea:tides"'),
        ("Use the kit:tides skill.", 'write "sea:tides"'),
    ],
)
def test_a_call_that_nothing_answers_warns(repo, body, fix):
    plugins(repo, body)
    assert places() == [("warn", "kit/skills/plan/SKILL.md", 5)]
    assert fix in named()[0].fix


@pytest.mark.parametrize(
    "body",
    [
        "Run /kit:plan, /sea:tides and /kit:git:push.",
        "Run /other:count, /compact or `npm run kit:build`.",
        "Run /kit:<name>, /kit:count-* or /kit:skill-name.",
        "Name it well, for example `/kit:count`.",
        "<!--\n/kit:count\n-->\nPull ghcr.io/kit:latest.",
    ],
)
def test_other_words_are_no_dead_calls(repo, body):
    plugins(repo, body)
    assert named() == []


@pytest.mark.parametrize(
    ("skills", "line"),
    [("review, audit", 4), ("review audit", 4), ("[audit]", 4), ("\n  - review\n  - audit", 6)],
)
def test_a_missing_preload_warns_in_every_form(repo, skills, line):
    repo.skill(".claude/skills/review")
    subagent(repo, skills)
    assert places() == [("warn", ".claude/agents/reviewer.md", line)]
    assert '"audit"' in named()[0].cause


def test_labels_commands_and_built_ins_are_preloaded(repo):
    repo.skill(".claude/skills/review", "name: label\ndescription: Reviews.\n")
    repo.file(".claude/commands/git/push.md", "Push.\n")
    subagent(repo, "[review, label, git:push, simplify]")
    assert named() == []


def test_a_path_is_no_name_for_a_preload(repo):
    repo.skill(".claude/skills/review")
    subagent(repo, "[.claude/skills/review]")
    assert [finding.fix for finding in named()] == ['write "review"']


def test_a_manual_only_preload_warns(repo):
    repo.skill(".claude/skills/deploy", MANUAL)
    subagent(repo, "[deploy]")
    assert ["disable-model-invocation" in finding.cause for finding in named()] == [True]


def test_a_plugins_subagent_cannot_count_on_this_projects_skills(repo):
    plugins(repo)
    repo.skill(".claude/skills/local")
    subagent(repo, "[plan, kit:plan, sea:tides, local]", "kit")
    assert [f.fix for f in named()] == ["copy or link .claude/skills/local into kit/skills"]


def test_a_preload_from_another_repository_is_listed_as_not_checked(repo):
    repo.skill(".claude/skills/review")
    repo.file(".claude/settings.json", {"enabledPlugins": {"far@away": True}})
    subagent(repo, "[far:audit, lint]")
    report = check()
    assert not [finding for finding in report.findings if finding.code == CODE]
    assert [entry.path.split()[0] for entry in report.not_checked] == ["far:audit", "lint"]


@pytest.mark.parametrize(
    ("text", "is_dead"),
    [
        ("Read .agents/skills/gone/SKILL.md.", True),
        ("@.claude/skills/gone/SKILL.md", True),
        ("See [it](./.agents/skills/gone/).", True),
        ("Read `.agents/skills/style/SKILL.md`.", False),
        ("Read ~/.claude/skills/gone/SKILL.md or https://a.example/skills/b/SKILL.md.", False),
        ("Skills are .agents/skills/<name>/SKILL.md, or .agents/skills/my-skill/SKILL.md.", False),
        ("Create `.agents/skills/gone/SKILL.md`.", False),
        ("Read node_modules/widget/skills/gone/SKILL.md.", False),
        ("Read .agents/skills/ignored/SKILL.md.", False),
    ],
)
def test_a_path_in_the_instructions(repo, text, is_dead):
    repo.skill(".agents/skills/style")
    repo.file(".gitignore", ".agents/skills/ignored/\n")
    repo.file("CLAUDE.md", f"# Rules\n{text}\n")
    repo.commit()
    assert places() == [("warn", "CLAUDE.md", 2)] * is_dead


def test_the_lock_file_warns_unless_git_ignores_the_skill(repo):
    repo.skill(".agents/skills/house-style")
    lock(repo, "House Style", "tides")
    repo.commit()
    assert places() == [("warn", "skills-lock.json", 8)]
    repo.file(".gitignore", ".agents/skills/tides/\n")
    assert named() == []
    assert [entry.path for entry in check().not_checked] == [".agents/skills/tides"]


def test_a_broken_lock_file_is_listed_as_not_checked(repo):
    repo.skill(".agents/skills/style")
    repo.file("skills-lock.json", '{"version": 1, "skills": {"tides": {},}}')
    assert [entry.path for entry in check().not_checked] == ["skills-lock.json"]


NAMERS = {
    "AGENTS.md": lambda repo: repo.file("AGENTS.md", "Read .claude/skills/audit/SKILL.md.\n"),
    ".claude/agents/reviewer.md": lambda repo: subagent(repo, "audit"),
    "skills-lock.json": lambda repo: lock(repo, "audit"),
    ".claude/skills/review/SKILL.md": lambda repo: repo.skill(
        ".claude/skills/review", body="Then run `/audit`.\n"
    ),
}


def before_the_deletion(repo, file):
    repo.skill(".claude/skills/review")
    repo.skill(".claude/skills/audit")
    NAMERS[file](repo)
    repo.commit()


@pytest.mark.parametrize("file", NAMERS)
def test_deleting_a_skill_that_is_still_named_fails(repo, file):
    before_the_deletion(repo, file)
    repo.git("rm", "-rq", ".claude/skills/audit")
    assert [place[:2] for place in places(since="HEAD")] == [("fail", file)]


def test_a_new_dead_name_only_warns(repo):
    plugins(repo)
    repo.commit()
    plugins(repo, "Run /kit:tides.")
    assert [finding.level for finding in named(since="HEAD")] == ["warn"]


def test_pytest_warns_and_fails_as_the_command_does(repo):
    before_the_deletion(repo, "AGENTS.md")
    repo.git("rm", "-rq", ".claude/skills/audit")
    for arguments, status in (((), 0), (("--skills-since=HEAD",), 1)):
        outcome = repo.check(*arguments)
        assert (outcome.status, "AGENTS.md:1" in outcome.output) == (status, True)


def test_accept_settles_one_name_and_not_the_next(repo, cli):
    before_the_deletion(repo, "skills-lock.json")
    cli("accept")
    repo.git("rm", "-rq", ".claude/skills/audit")
    assert [finding.level for finding in named()] == ["fail"]
    cli("accept")
    assert cli("check", "--strict", "--since=HEAD")[0] == 0
    lock(repo, "audit", "tides")
    assert [finding.known for finding in named()] == [True, False]
