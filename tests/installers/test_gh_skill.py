"""Why `gh skill install` loses a skill, from a local folder and from GitHub."""

import pytest

from pytest_skills.discovery.install import FROM_HOST
from pytest_skills.installers.gh_skill import INSTALLER

INSTALLED = "/w/project/.agents/skills"


@pytest.fixture
def kit(collection):
    return collection(INSTALLER)


def test_a_root_skill_hides_the_rest_locally_and_is_not_found_on_github(repo, kit):
    repo.skill(".", "name: overview\ndescription: All.\n")
    assert "top of a repository" in kit.why(".", flags=[FROM_HOST]).cause
    assert "was not run" in kit.why(".", flags=[FROM_HOST]).evidence
    repo.skill("skills/tides")
    assert kit.names() == ["overview"]
    assert kit.why("skills/tides").evidence == "measured for gh 2.102.0"
    assert kit.names(FROM_HOST) == ["tides"]


@pytest.mark.parametrize(
    ("folder", "code"),
    [
        ("topic/two", "outside-search-path"),
        ("plugins/kit/skills/group/two", "outside-search-path"),
        ("skills/a/b/two", "too-deep"),
        ("skills/.curated/two", "skipped-folder"),
        ("skills/_two", "skipped-folder"),
    ],
)
def test_a_skill_elsewhere_is_not_offered_but_can_be_given_by_path(repo, kit, folder, code):
    repo.skill(folder)
    assert (kit.names(), kit.why(folder).code) == ([], code)
    by_path = kit.names(FROM_HOST, skills=(f"{folder}/SKILL.md",))
    assert by_path == ([] if "_" in folder else ["two"])
    assert kit.names(skills=(f"{folder}/SKILL.md",)) == by_path


def test_a_hidden_folder_needs_its_flag(repo, kit):
    repo.skill(".claude/skills/dev")
    assert "--allow-hidden-dirs" in kit.why(".claude/skills/dev").fix
    assert kit.names("--allow-hidden-dirs") == ["dev"]


def test_two_of_one_name_stop_only_an_install_of_all(repo, kit):
    for folder in ("skills/knots", "skills/lake/tides", "skills/sea/tides"):
        repo.skill(folder)
    assert kit.names() == kit.names(FROM_HOST, "--all") == []
    assert "skills/lake/tides and skills/sea/tides" in kit.why("skills/knots").cause
    assert kit.names(FROM_HOST) == ["knots", "tides"]
    assert kit.install(FROM_HOST, skills=("tides",)).unmet[0].code == "ambiguous"
    assert kit.names(FROM_HOST, skills=("sea/tides@v1",)) == ["tides"]


@pytest.mark.parametrize("line", ["hint: a: b", "hint: [file?]", "hint: {{file}}", "name: b"])
def test_unreadable_frontmatter_stops_later_skills_only_locally(repo, kit, line):
    repo.skill("skills/a")
    repo.skill("skills/b", f"name: b\ndescription: B.\n{line}\n")
    repo.skill("skills/c")
    assert (kit.names(), kit.names(FROM_HOST)) == (["a"], ["a", "c"])
    assert kit.why("skills/b").own_line == 4
    assert kit.why("skills/c").at[:2] == (f"{kit.top}/skills/b/SKILL.md", 4)


def test_on_github_the_folder_names_the_skill(repo, kit):
    repo.skill("skills/tide", "name: tides\ndescription: Tides.\n")
    assert (kit.names(), kit.names(FROM_HOST)) == (["tides"], ["tide"])
    assert 'did you mean "tide"?' in kit.install(FROM_HOST, skills=("tides",)).unmet[0].cause


def test_links_and_the_run_bit_are_lost(repo, kit):
    repo.skill("skills/one")
    repo.file("skills/one/run.sh").chmod(0o755)
    repo.link("skills/one/start.sh", "skills/one/run.sh")
    repo.skill("shared/two")
    repo.link("skills/two", "shared/two")
    assert not kit.install().disk.node(f"{INSTALLED}/one/run.sh").executable
    assert "drops" in kit.why("skills/one", "start.sh").cause
    assert "as text" in kit.why("skills/one", "start.sh", flags=[FROM_HOST]).cause
    assert kit.why("shared/two").at.file == f"{kit.top}/skills/two"


def test_the_frontmatter_is_rewritten(repo, kit):
    repo.skill("skills/one", "version: 1.10 # new\nname: one\ndescription: 'When: asked'\n")
    lines = kit.install(FROM_HOST).disk.text(f"{INSTALLED}/one/SKILL.md").splitlines()
    metadata = ["metadata:", "    github-path: skills/one"]
    assert lines[1:6] == ['description: "When: asked"', *metadata, "name: one", "version: 1.1"]


def test_a_byte_order_mark_buries_the_frontmatter(repo, kit):
    repo.file("skills/one/SKILL.md", "\ufeff---\nname: one\ndescription: One.\n---\n")
    assert kit.install().disk.text(f"{INSTALLED}/one/SKILL.md").startswith("---\nmetadata:")
    assert "byte-order mark" in kit.why("skills/one").cause


@pytest.mark.parametrize(
    ("agent", "folder"),
    [("copilot", ".copilot"), ("opencode", ".config/opencode"), ("our-own", ".agents")],
)
def test_user_scope(repo, kit, agent, folder):
    repo.skill("skills/one")
    assert kit.install("--scope=user", agents=(agent,)).changed == [f"/w/home/{folder}/skills/one"]
