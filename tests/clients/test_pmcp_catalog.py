"""The parts of pmcp.toml that decide which packages pmcp reads."""

import json


def test_the_validation_table_is_no_unknown_key(skill_world):
    skill_world.skill("docs/skills/one")
    config = '[catalog]\npackages = ["docs"]\n[catalog.validation]\nprofile = "library"\n'
    skill_world.file("pmcp.toml", config)
    assert skill_world.discover("pmcp") == ["docs/one"]
    assert skill_world.discover("pmcp@0.13.1").why("docs/skills/one").code == "bad-config"


def test_a_string_in_the_place_of_a_list_stops_it(skill_world):
    skill_world.skill("docs/skills/one")
    skill_world.file("pmcp.toml", '[catalog]\npackages = "docs"\n')
    verdict = skill_world.discover("pmcp").why("docs/skills/one")
    assert verdict.code == "bad-config"
    assert "packages in pmcp.toml is not a list of strings" in verdict.message


def test_a_workspace_may_be_a_glob(skill_world):
    for name in ("a", "b"):
        skill_world.file(f"packages/{name}/package.json", json.dumps({"name": name}))
        skill_world.skill(f"packages/{name}/skills/one")
    skill_world.file("pmcp.toml", '[catalog]\nworkspaces = ["packages/*"]\n')
    assert skill_world.discover("pmcp") == ["a/one", "b/one"]


def test_a_declared_marketplace_is_read_if_it_asks_to_be(skill_world):
    catalog = {"plugins": [{"name": "kit", "source": "./kit"}]}
    skill_world.file("team/.claude-plugin/marketplace.json", json.dumps(catalog))
    skill_world.skill("team/kit/skills/one")
    declared = '[marketplaces.team]\nsource = { path = "team" }\n'
    skill_world.file("pmcp.toml", declared)
    assert skill_world.discover("pmcp") == []
    skill_world.file("pmcp.toml", f"{declared}catalog = true\n")
    assert skill_world.discover("pmcp") == ["kit/one"]
