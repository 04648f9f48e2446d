"""Codex's limits on one skills folder. Each expected set is what Codex 0.177.3 lists."""


def test_folders_are_counted_level_by_level(skill_world):
    for number in range(2000):
        skill_world.path(f".agents/skills/a/f{number:04}").mkdir(parents=True)
    for folder in ("z", "z/in", "a/f1996", "a/f1997"):
        skill_world.skill(f".agents/skills/{folder}")
    found = skill_world.discover("codex")
    assert found == {"z", "f1996"}
    assert found.why("f1997").code == "skipped-folder"


def test_files_count_towards_the_entries(skill_world):
    for folder in ("0", "0/in", "a", "z"):
        skill_world.skill(f".agents/skills/{folder}")
    crowded = skill_world.path(".agents/skills/a")
    for number in range(20_000):
        (crowded / f"f{number}").touch()
    found = skill_world.discover("codex")
    assert found == {"0", "a"}
    assert found.why("z").code == "skipped-folder"
