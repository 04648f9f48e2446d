"""What holds for every client in every world."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_skills import SkillWorld
from pytest_skills.base.codes import VERDICT_CODES
from pytest_skills.base.problem import Rejected
from pytest_skills.clients.registry import AGENTS, CONSUMERS
from pytest_skills.discovery import frontmatter

CLIENTS = (*AGENTS, *CONSUMERS, "claude-code@2.1.31", "claude-code@guide", "pmcp@0.1.0")
LOADED_CODES = {"found", "duplicate", "description-misread"}
ROOTS = [
    f"{base}{folder}/skills"
    for base in ("", "~/", "app/", "../", "node_modules/tool/")
    for folder in (".agents", ".claude", ".codex", ".codev", ".opencode", ".gemini", ".github")
] + ["node_modules/tool/skills"]
PIECES = [
    *("---", "---\n", "\n", "\r\n", "\r", " ", "  ", "\t", "\ufeff", "\0", "\x85", "é", "😀"),
    *("name:", "name: one\n", "description:", "description: Does it\n", "metadata:", "paths: "),
    *(": ", " #", "- ", "[", "]", "{", "}", '"', "'", "|", ">", "&a ", "*a", "!!str ", "!x ", "? "),
    *("<<: ", "%", "\\", "1e999", "0x", "007", "null", "true", "word", "allowed-tools:", "..."),
    *("!!bool ", "!!int ", "!!timestamp "),
]
noise = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
texts = st.one_of(
    st.sampled_from(["one", "two"]).map("---\nname: {}\ndescription: Does it\n---\n".format),
    noise.map("---\n{}\n---\nBody\n".format),
    noise.map("---\nname: one\ndescription: {}\n---\n".format),
    noise,
)
folders = st.builds(
    "{}/{}".format, st.sampled_from(ROOTS), st.sampled_from(["one", "two", "a/one", ".h", "one/in"])
)
worlds = st.dictionaries(folders, texts, min_size=1, max_size=8)
links = st.dictionaries(st.sampled_from(ROOTS).map("{}/link".format), folders, max_size=2)


@contextmanager
def world_of(skills, links=()):
    with tempfile.TemporaryDirectory() as folder:
        world = SkillWorld(Path(folder))
        world.file("package.json", '{"dependencies": {"tool": "1"}}')
        world.file("node_modules/tool/package.json", '{"name": "tool", "repository": "a/b"}')
        for at, text in skills:
            world.file(f"{at}/SKILL.md", text)
        for link, target in links if sys.platform != "win32" else ():
            world.symlink(link, target)
        yield world


@given(worlds, links)
def test_each_skill_has_one_verdict_which_agrees_with_the_result(skills, links):
    with world_of(skills.items(), links.items()) as world:
        for client in CLIENTS:
            found = world.discover(client)
            loaded = {skill.folder for skill in found}
            for at in skills:
                verdict = found.why(world.path(at))
                assert verdict.code in set(VERDICT_CODES) - {"no-such-skill"}
                assert verdict.fix or verdict.code == "found"
                if verdict.code != "ambiguous":
                    assert (verdict.code in LOADED_CODES) == (world.path(at) in loaded)


@given(worlds, st.randoms())
def test_the_order_of_making_files_changes_nothing(skills, random):
    def answers(order):
        with world_of(order) as world:
            found = [world.discover(client) for client in CLIENTS]
            return [(each.names, [each.why(at) for at in skills]) for each in found]

    assert answers(skills.items()) == answers(random.sample(list(skills.items()), len(skills)))


class Reads:
    """Audit hooks cannot be removed, so there is one, which listens only when asked."""

    paths = None

    @classmethod
    def hear(cls, event, arguments):
        if cls.paths is not None and event in ("open", "os.scandir", "os.listdir"):
            cls.paths.append(os.path.realpath(arguments[0]))


sys.addaudithook(Reads.hear)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@given(worlds)
def test_nothing_outside_the_world_is_read(skills):
    with world_of(skills.items()) as world:
        outside = world.root.parent
        bait = outside / ".claude/skills/bait"
        bait.mkdir(parents=True)
        (bait / "SKILL.md").write_text("---\nname: bait\ndescription: Does it\n---\n")
        world.file("/srv/.agents/skills/keep")
        world.path("/srv/.agents/skills/escape").symlink_to(bait)
        moved = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "OPENCODE_CONFIG_DIR")
        env = dict.fromkeys(moved, str(outside / ".claude"))

        def ask_all():
            return [world.discover(client, cwd="/srv", env=env).why("bait") for client in CLIENTS]

        ask_all()  # Imports read files too.
        Reads.paths = []
        try:
            verdicts = ask_all()
        finally:
            read, Reads.paths = Reads.paths, None
        assert {verdict.code for verdict in verdicts} == {"no-such-skill"}
        assert read
        assert [path for path in read if not Path(path).is_relative_to(world.root)] == []


@given(st.lists(noise.map("key: a{}".format) | noise, min_size=1, max_size=3).map("\n".join))
def test_the_shortcut_for_simple_frontmatter_agrees_with_the_yaml_parser(block):
    def outcome(parser):
        try:
            return parser(block)
        except Rejected as rejected:
            return rejected.problem

    assert outcome(frontmatter.parse) == outcome(frontmatter.parse_in_full)
