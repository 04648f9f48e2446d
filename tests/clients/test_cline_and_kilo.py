"""Why Cline and Kilo lose a skill, and that the fix works."""

import json
import sys

import pytest


def page(name, body):
    return f"---\nname: {name}\ndescription: Does it\n---\n{body}"


@pytest.mark.parametrize(("client", "later"), [("cline", ".agents"), ("kilo", "~/.kilo")])
def test_namesakes_race_only_within_one_folder(skill_world, client, later):
    for folder in ("a", "b"):
        skill_world.skill(f".claude/skills/{folder}", name="same")
    assert skill_world.discover(client).why(".claude/skills/a").code == "ambiguous"
    skill_world.skill(f"{later}/skills/same")
    found = skill_world.discover(client)
    assert (found.why(".claude/skills/a").code, found.why("same").code) == ("shadowed", "found")


def test_cline_reads_only_at_the_root(skill_world):
    skill_world.skill("app/.cline/skills/one")
    assert "move it to .cline/skills" in skill_world.discover("cline", cwd="app").why("one").fix
    skill_world.skill(".cline/skills/one")
    assert skill_world.discover("cline", cwd="app") == ["one"]


def test_cline_needs_a_body_and_sends_no_description(skill_world):
    skill_world.file(".cline/skills/one/SKILL.md", page("one", "\n"))
    assert "no instructions" in skill_world.discover("cline").why("one").message
    skill_world.file(".cline/skills/one/SKILL.md", page("one", "Do it.\n"))
    found = skill_world.discover("cline")
    assert (found.offered, found.described) == (["one"], [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_kilo_follows_a_link_out_only_from_the_home(skill_world):
    skill_world.skill("/store/one")
    skill_world.symlink(".kilo/skills/one", "/store/one")
    verdict = skill_world.discover("kilo").why("one")
    assert verdict.code == "link-not-followed"
    assert "link it from ~/.kilo/skills" in verdict.fix
    skill_world.symlink("~/.kilo/skills/one", "/store/one")
    assert skill_world.discover("kilo").why("one").code == "found"


def test_kilo_names_the_line_with_a_variable(skill_world):
    skill_world.file(".kilo/skills/one/SKILL.md", page("one", "\nSet {env:KEY}.\n"))
    verdict = skill_world.discover("kilo").why("one")
    assert verdict.message.startswith(".kilo/skills/one/SKILL.md:6: ")
    assert verdict.fix == "write it as ${env:KEY}, or remove it"


def test_a_broken_file_costs_kilo_its_paths_unless_it_is_global(skill_world):
    skill_world.skill(".kilo/skills/own")
    skill_world.skill("extra/added")
    config = json.dumps({"skills": {"paths": ["extra"]}, "snapshot": "no"})
    skill_world.file("kilo.json", config)
    found = skill_world.discover("kilo")
    assert found == ["own"]
    assert found.why("added").fix == 'in kilo.json, make "snapshot" true or false'
    skill_world.file("~/.config/kilo/kilo.json", config)
    assert skill_world.discover("kilo").why("own").code == "bad-config"
