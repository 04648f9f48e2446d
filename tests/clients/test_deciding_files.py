"""A problem that a settings file, manifest or catalog causes is laid at that file and line."""

import pytest

from pytest_skills.base import limits
from pytest_skills.base.edits import Move, SetKey
from pytest_skills.clients.registry import built_in
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.scan import Scan

CLAUDE, SHARED, IN_PLUGIN = ".claude/skills/a", ".agents/skills/a", "/m/kit/skills/a"
IN_CODEX = "~/.codex/plugins/cache/m/kit/local"
IN_GEMINI = "~/.gemini/extensions/kit"
IN_NPM = "node_modules/kit/skills/a"
MANIFEST, CATALOG = "/m/kit/.claude-plugin/plugin.json", "/m/.claude-plugin/marketplace.json"
OWNED = '"name": "m", "owner": {"name": "Acme"}'
SURROUNDINGS = {
    "~/.claude/plugins/known_marketplaces.json": (
        '{"m": {"source": {"source": "directory", "path": "ROOT/m"}}}'
    ),
    "~/.claude/settings.json": '{"enabledPlugins": {"kit@m": true}}',
    CATALOG: "{" + OWNED + ', "plugins": [{"name": "kit", "source": "./kit"}]}',
    "~/.codex/config.toml": '[plugins."kit@m"]',
    "package.json": '{"dependencies": {"kit": "1"}}',
    "node_modules/kit/package.json": '{"name": "kit", "repository": "acme/kit"}',
}
# Client, skill, code, file, and its text, whose last line decides.
CASES = [
    (
        "claude-code",
        CLAUDE,
        "disabled",
        "~/.claude/settings.json",
        '{"skillOverrides": {\n"a": "off"}}',
    ),
    (
        "claude-code",
        CLAUDE,
        "disabled",
        ".claude/settings.local.json",
        '{\n"skillOverrides": {"a": "off"}}',
    ),
    ("claude-code", CLAUDE, "bad-config", "/etc/claude-code/managed-settings.json", "{\noops}"),
    (
        "claude-code",
        IN_PLUGIN,
        "disabled",
        ".claude/settings.json",
        '{"enabledPlugins": {\n"kit@m": false}}',
    ),
    ("claude-code", IN_PLUGIN, "bad-config", MANIFEST, '{\n"name": "kit",\noops\n}'),
    ("claude-code", IN_PLUGIN, "bad-config", MANIFEST, '{"name": "kit",\n"version": 1}'),
    ("claude-code", IN_PLUGIN, "bad-config", MANIFEST, '{"name": "kit", "skills": ["./x",\n"y"]}'),
    (
        "claude-code",
        IN_PLUGIN,
        "bad-config",
        CATALOG,
        "{" + OWNED + ', "plugins": [{"name": "kit",\n"source": "kit"}]}',
    ),
    ("claude-code", IN_PLUGIN, "bad-config", CATALOG, "{\noops}"),
    (
        "codex",
        SHARED,
        "disabled",
        "~/.codex/config.toml",
        'skills.config = [\n{name = "a", enabled = false}]',
    ),
    ("codex", SHARED, "bad-config", "/etc/codex/config.toml", "a = 1\nb = = 2\n"),
    ("codex", SHARED, "disabled", f"{SHARED}/agents/openai.yaml", "policy:\n  products: [chatgpt]"),
    (
        "codex",
        f"{IN_CODEX}/skills/a",
        "disabled",
        "~/.codex/config.toml",
        '[plugins."kit@m"]\nenabled = false',
    ),
    (
        "codex",
        f"{IN_CODEX}/skills/a",
        "bad-config",
        f"{IN_CODEX}/.codex-plugin/plugin.json",
        '{\n"name": 1}',
    ),
    ("copilot", SHARED, "disabled", "~/.copilot/settings.json", '{"disabledSkills": ["b",\n"a"]}'),
    (
        "copilot",
        IN_PLUGIN,
        "disabled",
        "~/.copilot/config.json",
        '{"installedPlugins": [{"name": "kit", "marketplace": "m", "installed_at": "2026",'
        '"cache_path": "ROOT/m/kit",\n"enabled": false}]}',
    ),
    (
        "copilot",
        IN_PLUGIN,
        "bad-config",
        "~/.copilot/config.json",
        '{"installedPlugins": [{"name": "kit", "marketplace": "m", "installed_at": "2026",'
        '"cache_path": "ROOT/m/kit",\n"enabled": "yes"}]}',
    ),
    (
        "copilot",
        "/srv/skills/a",
        "bad-config",
        "~/.copilot/settings.json",
        '{"skillDirectories": ["ROOT/srv/skills"],\n"beep": "no"}',
    ),
    (
        "gemini",
        SHARED,
        "disabled",
        ".gemini/settings.json",
        '{"skills": {"disabled": ["b",\n"A"]}}',
    ),
    ("gemini", SHARED, "disabled", "~/.gemini/settings.json", '{"skills": {\n"enabled": false}}'),
    (
        "gemini",
        f"{IN_GEMINI}/skills/a",
        "bad-config",
        f"{IN_GEMINI}/gemini-extension.json",
        '{\n"name": "a b"}',
    ),
    ("opencode", SHARED, "bad-config", "opencode.jsonc", '{// note\n"skills": 1}'),
    ("opencode", SHARED, "disabled", "opencode.json", '{"permission": {"skill": {\n"a": "deny"}}}'),
    ("codev", SHARED, "bad-config", "~/.config/codev/codev.json", "{\noops}"),
    ("intent", IN_NPM, "disabled", "package.json", '{"intent": {"exclude": ["b",\n"kit"]}}'),
    ("intent", IN_NPM, "bad-config", "node_modules/kit/package.json", "{\noops}"),
    ("skills-cli", IN_NPM, "bad-config", "package.json", '{\n"skills": 1}'),
    ("skills-cli", IN_NPM, "bad-config", "package.json", '{"skills": ["npm:kit",\n"./mine"]}'),
    ("skills-cli", IN_NPM, "shadowed", "skills-lock.json", '{"version": 1, "skills": {\n"a": {}}}'),
    ("skills-npm", IN_NPM, "bad-config", "package.json", "{\noops}"),
    ("pmcp", IN_NPM, "disabled", "pmcp.toml", '[catalog]\nscopes = ["@acme"]'),
]


@pytest.fixture
def problem(skill_world, place):
    def problem(client, skill, files, **start):
        skill_world.skill(skill)
        for path, text in (SURROUNDINGS | files).items():
            skill_world.file(path, text.replace("ROOT", place.root))
        scan = Scan.run(built_in(client), place._replace(**start), Disk(place.root))
        key = f"{place.path(skill)}/SKILL.md"
        return scan.problem(key) or scan.loaded_at(key).unoffered

    return problem


@pytest.mark.parametrize(("client", "skill", "code", "file", "text"), CASES)
def test_the_deciding_line_is_named(problem, place, client, skill, code, file, text):
    found = problem(client, skill, {file: text})
    line = text.rstrip("\n}").count("\n") + 1
    assert (found.code, found.at.file, found.at.line) == (code, place.path(file), line)
    assert file in found.cause
    assert file in found.fix


@pytest.mark.parametrize(
    ("client", "skill", "file"),
    [
        *dict.fromkeys((client, skill, file) for client, skill, _, file, _ in CASES),
        ("pmcp", IN_NPM, "node_modules/kit/package.json"),
        ("intent", IN_NPM, "pnpm-workspace.yaml"),
        ("library-skills", "node_modules/kit/.agents/skills/a", "pyproject.toml"),
        ("codex", SHARED, ".codex-plugin/plugin.json"),
    ],
)
def test_a_file_past_the_limit_is_not_taken_for_absent(problem, place, client, skill, file):
    found = problem(client, skill, {file: " " * (limits.FILE_BYTES + 1)})
    assert (found.code, found.at.file) == ("could-not-check", place.path(file))
    assert found.cause == f"{file} passes the limit of 4 MiB"


def test_the_strongest_file_that_sets_it_is_named(problem):
    off = '{"skillOverrides": {"a": "off"}}'
    files = {"~/.claude/settings.json": off, ".claude/settings.json": off}
    files[".claude/settings.local.json"] = '{"skillOverrides": {"b": "off"}}'
    assert problem("claude-code", CLAUDE, files).fix == 'in .claude/settings.json, set it to "on"'


def test_codex_entries_are_told_apart(problem):
    entry = '[[skills.config]]\nname = "{}"\nenabled = false\n'.format
    assert problem("codex", SHARED, {"~/.codex/config.toml": entry("b") + entry("a")}).at.line == 4


def test_a_bare_source_lies_in_the_plugin_root(problem):
    entries = '"plugins": [{"name": "kit", "source": "kit"}]'
    catalog = "{" + OWNED + ', "metadata": {"pluginRoot": "./all"}, ' + entries + "}"
    assert problem("claude-code", "/m/all/kit/skills/a", {CATALOG: catalog}) is None


@pytest.mark.parametrize(("listed", "mended"), [("more", "./more"), ("../more", None)])
def test_a_missing_dot_is_an_edit_inside_the_plugin(problem, place, listed, mended):
    manifest = f'{{"name": "kit", "skills": ["./skills", "{listed}"]}}'
    expected = (SetKey(place.path(MANIFEST), ("skills", 1), mended),) if mended else ()
    assert problem("claude-code", IN_PLUGIN, {MANIFEST: manifest}).edits == expected


@pytest.mark.parametrize(
    ("file", "key", "target"),
    [
        ("b/skill.md", "b/SKILL.md", "b/SKILL.md"),
        ("b.md", "b.md", "b/SKILL.md"),
        ("a.md", "a.md", None),
    ],
)
def test_a_misnamed_file_is_moved_unless_its_place_is_taken(skill_world, place, file, key, target):
    skill_world.skill(CLAUDE)
    skill_world.file(f".claude/skills/{file}", "Text.")
    top = place.path(".claude/skills")
    found = Scan.run(built_in("claude-code"), place, Disk(place.root)).problem(f"{top}/{key}")
    assert found.code == "wrong-file-name"
    assert found.edits == ((Move(f"{top}/{file}", f"{top}/{target}"),) if target else ())


@pytest.mark.parametrize(
    ("rules", "start", "is_trusted"),
    [
        ('{"ROOT": "DO_NOT_TRUST"}', {"is_real_home": True}, False),
        ('{"ROOT": "TRUST_FOLDER"}', {"is_real_home": True}, True),
        ('{"ROOT/other": "DO_NOT_TRUST"}', {"is_real_home": True}, True),
        (None, {"is_real_home": True}, True),
        ('{"ROOT": "DO_NOT_TRUST"}', {}, True),
        (
            '{"ROOT": "DO_NOT_TRUST"}',
            {"is_real_home": True, "env": {"GEMINI_CLI_TRUST_WORKSPACE": "true"}},
            True,
        ),
    ],
)
def test_gemini_heeds_the_trust_that_a_real_home_records(problem, rules, start, is_trusted):
    file = "~/.gemini/trustedFolders.json"
    found = problem("gemini", SHARED, {file: rules} if rules else {}, **start)
    if is_trusted:
        assert found is None
    else:
        assert (found.code, found.at.line) == ("untrusted", 1)
        assert file in found.cause
