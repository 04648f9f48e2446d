"""pi's verdicts, and what stops it from starting."""

import json

import pytest

USER = "~/.pi/agent"


@pytest.mark.parametrize(
    ("file", "text", "code", "cause"),
    [
        (".pi/skills/.gitignore", "# Drafts\nA\n", "skipped-folder", ".gitignore:2 ignores"),
        (".pi/settings.json", '{"skills": ["!a"]}', "disabled", '"!a" in .pi/settings.json'),
        (".pi/settings.json", '{"skills": "a"}', "bad-config", '"skills" in .pi/settings.json'),
        (f"{USER}/settings.json", '{"skills": "~/more"}', "bad-config", "wrong type"),
        (".pi/settings.json", '{"prompts": [1]}', "bad-config", '"prompts" in .pi/settings.json'),
        (".pi/settings.json", '{"packages": [{}]}', "bad-config", "wrong type"),
        (".pi/settings.json", '{"packages": ["skills"]}', "bad-config", "as a package"),
        (f"{USER}/settings.json", '{"defaultProjectTrust": "never"}', "untrusted", '"never"'),
        (f"{USER}/trust.json", '{"/": false}', "untrusted", "trust.json says false"),
        (f"{USER}/trust.json", '{"/": "yes"}', "bad-config", "not true, false or null"),
        (f"{USER}/trust.json", "{", "bad-config", "not valid JSON"),
    ],
)
def test_the_deciding_file_is_named_in_the_fix(skill_world, file, text, code, cause):
    skill_world.skill(".pi/skills/a")
    skill_world.file(file, text)
    verdict = skill_world.discover("pi").why("a")
    assert verdict.code == code
    assert cause in verdict.message
    assert verdict.fix.startswith(f"in {file}, ")


def test_a_pattern_without_a_sign_keeps_others_out_until_they_are_added(skill_world):
    skill_world.skill("more/a")

    def verdict(*entries):
        skill_world.file(".pi/settings.json", json.dumps({"skills": ["../more", "b*", *entries]}))
        return skill_world.discover("pi").why("a")

    assert verdict().fix == 'in .pi/settings.json, add "+../more/a/SKILL.md"'
    assert verdict("+../more/a/SKILL.md").code == "found"


def test_a_linked_skill_of_a_project_that_is_not_trusted(skill_world):
    skill_world.skill("store/a")
    skill_world.symlink(".agents/skills/a", "store/a")
    skill_world.file(f"{USER}/trust.json", '{"/": false}')
    assert skill_world.discover("pi").why("a").code == "untrusted"


def test_a_lower_case_file_is_found_in_the_shared_folder_only(skill_world):
    for folder in (".agents/skills/a", ".pi/skills/b"):
        skill_world.file(f"{folder}/skill.md", "---\ndescription: Does it\n---\n")
    found = skill_world.discover("pi")
    assert found.why(".agents/skills/a").code == "found"
    assert found.why(".pi/skills/b").code == "wrong-file-name"


def test_two_links_in_a_circle_never_end(skill_world):
    skill_world.skill(".pi/skills/a")
    for link in ("x", "y"):
        skill_world.symlink(f".pi/skills/{link}", ".pi/skills")
    verdict = skill_world.discover("pi").why("a")
    assert verdict.code == "bad-config"
    assert ".pi/skills/x leads into circles" in verdict.message


def test_a_package_that_is_not_installed_leaves_the_answer_uncertain(skill_world):
    skill_world.skill(".pi/skills/a")
    skill_world.file(".pi/settings.json", '{"packages": ["npm:kit"]}')
    assert skill_world.discover("pi").why("a").evidence.startswith("uncertain")
