"""Cursor's verdicts, and that their fixes work."""

import pytest

FILE = "---\n{}\n---\nDo it.\n"


def test_every_verdict_says_that_the_editor_was_not_run(skill_world):
    skill_world.skill(".cursor/skills/plain")
    skill_world.skill(".cursor/skills/scoped", paths="src/**")
    skill_world.skill("elsewhere/lost")
    found = skill_world.discover("cursor")
    verdicts = [found.why("plain"), found.why("lost"), found.offered.why("scoped")]
    assert [each.code for each in verdicts] == ["found", "outside-search-path", "disabled"]
    assert all("the editor was not run" in each.evidence for each in verdicts)
    assert verdicts[2].evidence.startswith("documented")


@pytest.mark.parametrize(
    ("folder", "fields", "code", "cause"),
    [
        (".cursor/skills/a", "description: Use when: x", "bad-frontmatter", "not valid YAML"),
        (".cursor/skills/a", "name: a", "missing-description", "no description"),
        (".cursor/skills/a", "alwaysApply: true", "disabled", "makes it a rule"),
        (".cursor/skills/a", "metadata: {surfaces: ide}", "disabled", "metadata.surfaces"),
        (".cursor/skills/build", "description: A", "skipped-folder", 'called "build"'),
        ("pkg/.cursor/skills/logs", "description: A", "skipped-folder", 'called "logs"'),
        ("out/.cursor/skills/a", "description: A", "skipped-folder", 'called "out"'),
        (".codex/skills/imagegen", "description: A", "skipped-folder", "built-in of Codex"),
        ("~/.cursor/skills-cursor/a", "description: A", "skipped-folder", "Cursor's own"),
        ("dist/skills/a", "description: A", "outside-search-path", "reads .cursor/skills"),
    ],
)
def test_why_a_skill_is_missing(skill_world, folder, fields, code, cause):
    skill_world.file(f"{folder}/SKILL.md", FILE.format(fields))
    verdict = skill_world.discover("cursor").why(folder)
    assert verdict.code == code
    assert cause in verdict.message


@pytest.mark.parametrize("mend", ["link", "exception"])
def test_an_ignored_folder_names_the_line_and_both_fixes_work(skill_world, mend):
    skill_world.skill("pkg/.cursor/skills/a")
    skill_world.file(".gitignore", "*.log\n.cursor/\n")
    verdict = skill_world.discover("cursor").why("a")
    assert ".gitignore:2 ignores pkg/.cursor" in verdict.message
    assert verdict.fix == (
        'add a link to its folder in .cursor/skills, or add "!.cursor/" to pkg/.rgignore'
    )
    if mend == "link":
        skill_world.symlink(".cursor/skills/a", "pkg/.cursor/skills/a")
    else:
        skill_world.file("pkg/.rgignore", "!.cursor/\n")
    assert skill_world.discover("cursor") == {"a"}


def test_a_skipped_folder_above_the_start_is_the_cause(skill_world):
    skill_world.skill("tmp/app/.cursor/skills/a")
    assert 'called "tmp"' in skill_world.discover("cursor", cwd="tmp/app").why("a").message


def test_a_broken_file_takes_the_place_of_a_good_one(skill_world):
    skill_world.file(".cursor/skills/a/SKILL.md", FILE.format("name: a"))
    skill_world.skill(".agents/skills/a")
    verdict = skill_world.discover("cursor").why(".agents/skills/a")
    assert verdict.code == "shadowed"
    assert ".cursor/skills/a/SKILL.md takes its place" in verdict.message


@pytest.mark.parametrize(
    ("base", "codes"), [(".", ["found", "shadowed"]), ("pkg", ["ambiguous", "ambiguous"])]
)
def test_a_clash_is_a_race_only_below_the_top(skill_world, base, codes):
    folders = [f"{base}/{top}/skills/a" for top in (".cursor", ".agents")]
    for folder in folders:
        skill_world.skill(folder)
    found = skill_world.discover("cursor")
    assert [found.why(folder).code for folder in folders] == codes


@pytest.mark.parametrize(("link", "code"), [("a", "found"), ("b", "ambiguous")])
def test_below_the_top_a_link_of_another_name_may_name_the_skill(skill_world, link, code):
    skill_world.skill("pkg/.agents/skills/a")
    skill_world.symlink(f"pkg/.cursor/skills/{link}", "pkg/.agents/skills/a")
    assert skill_world.discover("cursor").why("pkg/.agents/skills/a").code == code


def test_links_that_lead_into_each_other_end(skill_world):
    for folder in range(12):
        skill_world.skill(f"p{folder}/.cursor/skills/s{folder}")
        for other in range(12):
            skill_world.symlink(f"p{folder}/to{other}", f"p{other}")
    assert set(skill_world.discover("cursor").names) == {f"s{number}" for number in range(12)}


def test_what_the_model_is_offered(skill_world):
    skill_world.skill(".cursor/skills/long", description="a" * 1537)
    skill_world.skill(".cursor/skills/manual", **{"disable-model-invocation": True})
    skill_world.skill(".cursor/skills/scoped", globs=["*.sql"])
    skill_world.skill("pkg/.cursor/skills/nested")
    found = skill_world.discover("cursor")
    assert found.offered == {"long"}
    assert len(found.offered["long"].description) == 1536
    assert skill_world.discover("cursor", cwd="pkg").described == {"nested"}


def test_a_plugin_is_installed_from_a_folder(skill_world):
    skill_world.file("/kit/.cursor-plugin/plugin.json", '{"name": "kit"}')
    skill_world.skill("/kit/skills/tides")
    skill_world.skill("/kit/skills/sea/waves")
    skill_world.install("/kit", via="cursor-plugin")
    assert skill_world.discover("cursor").names == ["tides"]
