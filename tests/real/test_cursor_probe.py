"""Cursor's probe, against a small module in the place of the SDK. It must never guess."""

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.real import cache
from pytest_skills.real.ask import ClientFailed, NeedsNamespaces, ask
from pytest_skills.real.node import node_for
from pytest_skills.real.programs import program_named
from pytest_skills.real.question import empty_world

SDK = """
class Service {
  constructor(parts) {
    this.services = parts;
    this.getDisabledManagedSkillPaths = () => [];
  }
  async getAllAgentSkills() {
    return this.services[0].getAllAgentSkills().catch(() => []);
  }
}
const skills = [
  { fullPath: "a/SKILL.md", description: "A" },
  { fullPath: "b/SKILL.md", parseError: "Description is required" },
];
const part = { getAllAgentSkills: async () => skills };
export const createAgentPlatform = async () => ({
  prewarmLocalWorkspace: async () => new Service([part]),
});
"""


@pytest.fixture
def ask_fake(tmp_path, monkeypatch):
    try:
        node_for("cursor", program_named("cursor"))
    except SkillsError as error:
        pytest.skip(str(error))
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path))
    folder = cache.cache_folder() / "clients/cursor/1.0.0"

    def run(source, binary="rg"):
        files = {
            "node_modules/@cursor/sdk/package.json": '{"type": "module", "main": "index.js"}',
            "node_modules/@cursor/sdk/index.js": source,
            f"node_modules/@cursor/sdk-fake/bin/{binary}": "",
            cache.COMPLETE: "",
        }
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        with empty_world() as question:
            try:
                return ask("cursor", "1.0.0", question)
            except NeedsNamespaces as error:
                pytest.skip(str(error))

    return run


def test_it_lists_the_skills_that_were_read(ask_fake):
    assert [(each.name, each.description) for each in ask_fake(SDK)] == [("a", "A")]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("getDisabledManagedSkillPaths", "renamed", "0 objects set .*private parts have moved"),
        ("getAllAgentSkills", "renamed", "no getAllAgentSkills: .*private parts have moved"),
        ("services", "renamed", "no parts: .*private parts have moved"),
        ("fullPath", "renamed", "reply that cannot be read"),
        ("async () => skills", "async () => { throw Error('no tracing') }", "no tracing"),
    ],
)
def test_a_private_part_that_moves_is_an_error_and_not_an_empty_list(ask_fake, old, new, said):
    with pytest.raises(ClientFailed, match=said):
        ask_fake(SDK.replace(old, new))


def test_without_its_ripgrep_it_is_not_asked(ask_fake):
    with pytest.raises(ClientFailed, match="without the ripgrep"):
        ask_fake(SDK, binary="other")
