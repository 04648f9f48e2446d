import pytest

COLON = "name: one\ndescription: Use when: x\n"


@pytest.mark.parametrize(
    ("folder", "front", "failures"),
    [
        (".claude/skills/one", COLON, set()),
        (".github/skills/one", COLON, {("copilot", "bad-frontmatter")}),
        (
            ".claude/skills/one",
            'name: one\ndescription: "A" and b\n',
            {("claude-code", "description-misread")},
        ),
        (".claude/skills/group/one", None, {("claude-code", "too-deep")}),
        (".claude/Skills/one", None, {("claude-code", "outside-search-path")}),
        (".claude/one", None, {("claude-code", "outside-search-path")}),
        (".agents/skills/group/one", None, set()),
        (".agents/skills/one", "name: one\n", {("codex", "missing-description")}),
        (".opencode/skills/one", "name: one\n", {("opencode", "missing-description")}),
        ("apps/web/.gemini/skills/one", None, set()),
    ],
)
def test_the_folders_owner_is_the_target(repo, folder, front, failures):
    repo.skill(folder, front)
    outcome = repo.check()
    assert {(each["client"], each["code"]) for each in outcome.findings("fail")} == failures
    assert outcome.status == bool(failures)
    assert outcome.purposes == {folder: ["project"]}


def test_another_client_that_looks_there_is_a_warning_until_strict(repo):
    repo.skill(".claude/skills/one", COLON)
    assert [(each["level"], each["client"]) for each in repo.check().findings()] == [
        ("warn", "copilot")
    ]
    assert repo.check("--skills-strict").status == 1


def test_what_loses_nothing_is_silent_until_strict(repo):
    repo.skill(".claude/skills/extra", "name: Other\ndescription: Does it\nversion: 1\n")
    repo.skill(
        ".claude/skills/hidden", "name: hidden\ndescription: Does it\nuser-invocable: false\n"
    )
    repo.file(
        ".claude/skills/crlf/SKILL.md", "---\r\nname: crlf\r\ndescription: Does it\r\n---\r\n"
    )
    repo.skill(".claude/skills/off")
    repo.file(".claude/settings.json", {"skillOverrides": {"off": "off"}})
    assert repo.check().findings() == []
    assert repo.check("--skills-strict").codes() == {
        ("Other", "spec-violation"),
    }


def test_links_and_identical_copies_are_one_skill(repo):
    for folder in (".claude/skills/copied", ".agents/skills/copied", ".codex/skills/copied"):
        repo.skill(folder)
    repo.skill(".agents/skills/linked")
    repo.link(".claude/skills/linked", ".agents/skills/linked")
    outcome = repo.check("--skills-client=claude-code,codex,copilot,opencode")
    assert outcome.findings() == []
    assert list(outcome.purposes) == [".agents/skills/copied", ".agents/skills/linked"]


def test_mirrors_that_drifted_or_are_partial(repo):
    for folder in (".claude/skills/both", ".agents/skills/both", ".agents/skills/one"):
        repo.skill(folder)
    repo.file(".agents/skills/both/guide.md")
    outcome = repo.check()
    assert outcome.status == 0
    assert outcome.codes() == {("both", "mirror-drift"), ("one", "mirror-partial")}


def test_a_target_that_takes_another_skill_fails_and_one_that_lists_both_warns(repo):
    for folder in "ab":
        repo.skill(f".agents/skills/{folder}", f"name: same\ndescription: Does {folder}\n")
    assert repo.check().status == 0
    assert repo.check("--skills-client=gemini").codes("fail") == {("same", "shadowed")}
    assert repo.check("--skills-client=opencode").codes("fail") == {("same", "ambiguous")}


def test_misnamed_files_and_dangling_links(repo):
    repo.file(".claude/skills/lower/skill.md", "---\nname: lower\ndescription: Does it\n---\n")
    repo.file("docs/skill.md", "---\ndescription: A page\n---\n")
    repo.file(".claude/skills/flat.md", "---\nname: flat\ndescription: Does it\n---\n")
    repo.file(".claude/skills/notes.md", "Notes.")
    repo.link(".claude/skills/moved", "tools/old")
    repo.link(".claude/skills/installed", "node_modules/tool/skills/installed")
    assert repo.check().codes("fail") == {
        ("lower", "wrong-file-name"),
        ("flat", "wrong-file-name"),
        ("moved", "broken-link"),
    }


def test_ignored_by_git_and_links_to_nowhere(repo):
    repo.git("init", "-q")
    repo.file(".gitignore", "dist\n.claude/\n")
    repo.skill(".claude/skills/ignored")
    repo.skill("dist/skills/stale", "broken")
    body = "[a](gone.md) [b](https://example.com/a.md) `[c](code.md)`\n```\n[d](fenced.md)\n```\n"
    repo.skill(".codex/skills/linking", body=body)
    outcome = repo.check()
    assert [(each["level"], each["code"]) for each in outcome.findings()] == [
        ("warn", "git-ignored"),
        ("warn", "broken-link"),
    ]
    assert '.gitignore:2 is ".claude/"' in outcome.output
    assert outcome.purposes["dist/skills/stale"] == ["other"]


def test_a_nested_skill_fails_unless_it_is_part_of_the_outer_one(repo):
    repo.skill(".claude/skills/outer", body="Read page/SKILL.md.")
    for inner in ("page", "templates/new", "lost"):
        repo.skill(f".claude/skills/outer/{inner}")
    assert repo.check().codes("fail") == {("lost", "too-deep")}


def test_the_home_and_what_lies_above_are_not_read(repo, monkeypatch):
    monkeypatch.setenv("HOME", str(repo.path.parent))
    (repo.path.parent / ".git").mkdir()
    repo.skill("../.claude/skills/one", "name: one\ndescription: Mine\n")
    repo.skill(".claude/skills/one")
    assert repo.check().findings() == []
