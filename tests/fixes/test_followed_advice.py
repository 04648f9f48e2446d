"""Each kind of advice, followed to the letter, leaves a check with no finding."""

import re
import shutil
from typing import NamedTuple

import pytest

from pytest_skills import check


class LinkTo(NamedTuple):
    target: str


class MovedFrom(NamedTuple):
    source: str


def skill(name="one", more="", body="Do it.", description="Does a thing."):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n{body}\n"


def readme(command):
    return {"README.md": f"# kit\n\n```sh\n{command}\n```\n"}


def catalog(source="./kit", **entry):
    plugins = [{"name": "kit", "source": source, **entry}]
    return {"name": "shop", "owner": {"name": "Acme"}, "plugins": plugins}


def case(advice, files, followed, **options):
    """In `followed`, None stands for a removal."""
    return pytest.param(advice, files, followed, options, id=advice)


def in_file(advice, before, after=None, **options):
    return case(advice, {AGENTS: before}, {AGENTS: after or skill()}, **options)


CLAUDE, AGENTS = ".claude/skills/one/SKILL.md", ".agents/skills/one/SKILL.md"
ONE, TWO = {"skills/one/SKILL.md": skill()}, {"skills/two/SKILL.md": skill("two")}
CATALOG, MANIFEST = ".claude-plugin/marketplace.json", "kit/.claude-plugin/plugin.json"
PLUGIN = {MANIFEST: {"name": "kit"}, "kit/skills/one/SKILL.md": skill()}
GEMINI, EXTENSION = "gemini-extension.json", {"name": "kit", "version": "1.0.0"}
ADD = readme("npx skills add acme/kit")
BOTH = ["claude-code", "codex"]
MANUAL = skill(more="disable-model-invocation: true\n")
LINKED = {AGENTS: skill(), ".claude/skills/one": LinkTo(".agents/skills/one")}
POLICY = {".agents/skills/one/agents/openai.yaml": "policy: {allow_implicit_invocation: false}\n"}

CASES = [
    in_file("use lowercase letters", skill("One"), strict=True),
    in_file("rename one after the other", skill("other"), strict=True),
    in_file(
        "write it as one line",
        skill(more="license: [a]\n"),
        skill(more="license: a\n"),
        strict=True,
    ),
    in_file("say what the skill needs", skill(more="compatibility:\n"), strict=True),
    in_file("shorten it", skill(description="a" * 1100), strict=True),
    in_file(
        'move it under "metadata:",',
        skill(more="by: me\n"),
        skill(more="metadata:\n  by: me\n"),
        strict=True,
    ),
    in_file(
        '"metadata:" as one line',
        skill(more="tags: [a, b]\n"),
        skill(more="metadata:\n  tags: a, b\n"),
        strict=True,
    ),
    in_file(
        "give each key one line",
        skill(more="metadata:\n  a: [b]\n"),
        skill(more="metadata:\n  a: b\n"),
        strict=True,
    ),
    in_file(
        "put indented key: value",
        skill(more="metadata: a\n"),
        skill(more="metadata:\n  a: b\n"),
        strict=True,
    ),
    in_file("start it with name:", "Do it.\n", clients=["codex"]),
    in_file('add a line "description:"', "---\nname: one\n---\nDo it.\n", clients=["codex"]),
    in_file(
        "indent with spaces",
        skill(more="metadata:\n\ta: b\n"),
        skill(more="metadata:\n  a: b\n"),
        clients=["codex"],
    ),
    in_file("use up to 64 ASCII", skill("é/x"), clients=["copilot"]),
    case(
        "move the details into files",
        {AGENTS: skill(body="word\n" * 20_000)},
        {
            AGENTS: skill(body="See [more](more.md)."),
            ".agents/skills/one/more.md": "word\n" * 20_000,
        },
        clients=["opencode"],
    ),
    case(
        "correct the link, or add the file",
        {CLAUDE: skill(body="See [it](a.md).")},
        {".claude/skills/one/a.md": "A."},
    ),
    case(
        "replace it with the file",
        {CLAUDE: skill(), ".claude/skills/one/a.md": LinkTo("gone")},
        {".claude/skills/one/a.md": "A."},
    ),
    case(
        "point the link at the skill",
        {**LINKED, ".claude/skills/gone": LinkTo("gone")},
        {".claude/skills/gone": None},
        clients=BOTH,
    ),
    case(
        "add a link to .claude/skills at .agents/skills",
        {CLAUDE: skill()},
        {".agents/skills": LinkTo(".claude/skills")},
        clients=["claude-code", "codex", "gemini"],
    ),
    case(
        "put a copy of .agents/skills at .claude/skills",
        {AGENTS: skill()},
        {CLAUDE: skill()},
        clients=BOTH,
        windows=True,
    ),
    case(
        "link .claude/skills/two to it",
        {**LINKED, ".agents/skills/two/SKILL.md": skill("two")},
        {".claude/skills/two": LinkTo(".agents/skills/two")},
    ),
    case(
        "make the other a link to its folder",
        {AGENTS: skill(), CLAUDE: skill(body="Other.")},
        LINKED,
    ),
    case(
        "make the other a copy of it",
        {AGENTS: skill(), CLAUDE: skill(body="Other.")},
        {CLAUDE: skill()},
        windows=True,
    ),
    case(
        "replace the link with a copy",
        LINKED,
        {".claude/skills/one": None, CLAUDE: skill()},
        windows=True,
    ),
    case(
        "add a link to its folder at .claude/skills/one",
        {".claude/skills/a/one/SKILL.md": skill()},
        {".claude/skills/one": LinkTo(".claude/skills/a/one")},
        clients=["claude-code"],
    ),
    case(
        "move it to one/SKILL.md",
        {".claude/skills/one.md": skill()},
        {CLAUDE: MovedFrom(".claude/skills/one.md")},
    ),
    case(
        "rename it SKILL.md",
        {".agents/skills/one/skill.md": skill()},
        {AGENTS: MovedFrom(".agents/skills/one/skill.md")},
        clients=["codex"],
    ),
    case(
        "give one of the two another name",
        {AGENTS: skill(), ".agents/skills/two/SKILL.md": skill(body="Other.")},
        {".agents/skills/two/SKILL.md": skill("two")},
        clients=["codex"],
    ),
    case(
        "allow_implicit_invocation: false",
        {**LINKED, AGENTS: MANUAL},
        POLICY,
        clients=BOTH,
        strict=True,
    ),
    case(
        "add disable-model-invocation: true",
        {**LINKED, **POLICY},
        {AGENTS: MANUAL},
        clients=BOTH,
        strict=True,
    ),
    case(
        "add it, or correct skills_require",
        {CLAUDE: skill()},
        {".claude/skills/two/SKILL.md": skill("two")},
        require=["two"],
    ),
    case(
        'add "owner"',
        {**PLUGIN, CATALOG: {"name": "shop", "plugins": catalog()["plugins"]}},
        {CATALOG: catalog()},
    ),
    case('set it to "./kit"', {**PLUGIN, CATALOG: catalog("./old/kit")}, {CATALOG: catalog()}),
    case(
        'remove "strict" from the entry',
        {**PLUGIN, CATALOG: catalog(strict=False, skills=["./skills/one"])},
        {CATALOG: catalog(skills=["./skills/one"])},
    ),
    case(
        '"skills" in kit/.claude-plugin/plugin.json',
        {**PLUGIN, "kit/skills/a/two/SKILL.md": skill("two")},
        {MANIFEST: {"name": "kit", "skills": ["./skills/a/two"]}},
    ),
    case('set "version" to "1.0.0"', {**ONE, GEMINI: {"name": "kit"}}, {GEMINI: EXTENSION}),
    case(
        'set "name" to "my-kit"',
        {**ONE, GEMINI: {**EXTENSION, "name": "my kit"}},
        {GEMINI: {**EXTENSION, "name": "my-kit"}},
    ),
    case(
        "--full-depth",
        {**ADD, **TWO, "SKILL.md": skill("kit")},
        readme("npx skills add acme/kit --full-depth"),
    ),
    case(
        "--skill tides`",
        {**readme("npx skills add acme/kit --skill tide"), "skills/tides/SKILL.md": skill("tides")},
        readme("npx skills add acme/kit --skill tides"),
    ),
    case(
        "copy it into the skill's folder",
        {**ADD, "skills/one/SKILL.md": skill(body="See [it](../../a.md)."), "a.md": "A."},
        {"skills/one/SKILL.md": skill(body="See [it](a.md)."), "skills/one/a.md": "A."},
        windows=True,
    ),
    case(
        'add the line "*.sh text eol=lf"',
        {
            **ADD,
            "skills/one/SKILL.md": skill(body="Run `bash go.sh`."),
            "skills/one/go.sh": "#!/bin/sh\necho\n",
        },
        {".gitattributes": "*.sh text eol=lf\n"},
        windows=True,
    ),
    case(
        "give it another name, such as",
        {**PLUGIN, CATALOG: {**catalog(), "name": "claude-plugins-official"}},
        {CATALOG: catalog()},
    ),
    case('write "./kit"', {**PLUGIN, CATALOG: catalog("kit")}, {CATALOG: catalog()}),
    case(
        "remove that dependency",
        {**PLUGIN, CATALOG: catalog(), MANIFEST: {"name": "kit", "dependencies": ["gone"]}},
        PLUGIN,
    ),
    case(
        'add {"name": "more", "source": "./more"} to "plugins"',
        {
            **PLUGIN,
            CATALOG: catalog(),
            "more/.claude-plugin/plugin.json": {"name": "more"},
            "more/skills/two/SKILL.md": skill("two"),
        },
        {
            CATALOG: {
                **catalog(),
                "plugins": [*catalog()["plugins"], {"name": "more", "source": "./more"}],
            }
        },
    ),
    case(
        "move it to skills/one",
        {GEMINI: EXTENSION, "skills/a/one/SKILL.md": skill()},
        {"skills/one": MovedFrom("skills/a/one")},
    ),
    case(
        "move it and its own files to skills/NAME/",
        {"SKILL.md": skill(), **readme("gh skill install acme/kit one")},
        {"skills/one/SKILL.md": MovedFrom("SKILL.md")},
    ),
    case(
        "add --allow-hidden-dirs",
        {AGENTS: skill(), **readme("gh skill install acme/kit one")},
        readme("gh skill install acme/kit one --allow-hidden-dirs"),
    ),
    case(
        "--path",
        {
            "a/b/one/SKILL.md": skill(),
            **readme("gemini skills install https://github.com/acme/kit"),
        },
        readme("gemini skills install https://github.com/acme/kit --path a/b"),
    ),
    case(
        "skill-metadata.json",
        {
            **ADD,
            "skills/one/SKILL.md": skill(body="Read `metadata.json`."),
            "skills/one/metadata.json": "{}",
        },
        {
            "skills/one/skill-metadata.json": MovedFrom("skills/one/metadata.json"),
            "skills/one/SKILL.md": skill(body="Read `skill-metadata.json`."),
        },
    ),
    case(
        "give the source as https://",
        {**ONE, **readme("gemini skills install acme/kit --path skills")},
        readme("gemini skills install https://github.com/acme/kit --path skills"),
    ),
    case(
        "merge them into one copy",
        {CLAUDE: skill(), AGENTS: skill(body="Other.")},
        LINKED,
        clients=BOTH,
    ),
    case(
        "wrap the settings in { }",
        {AGENTS: skill(), "opencode.json": "[]"},
        {"opencode.json": "{}"},
        clients=["opencode"],
    ),
    case(
        "reword it without ---", {CLAUDE: skill(description="Does a --- thing.")}, {CLAUDE: skill()}
    ),
]


def lay_out(repo, files):
    for name, content in files.items():
        path = repo.path / name
        if path.is_symlink() or path.is_file():
            path.unlink()
        elif path.is_dir():
            shutil.rmtree(path)
        if isinstance(content, LinkTo):
            repo.link(name, content.target)
        elif isinstance(content, MovedFrom):
            path.parent.mkdir(parents=True, exist_ok=True)
            (repo.path / content.source).rename(path)
        elif content is not None:
            repo.file(name, content)
    repo.commit()


@pytest.mark.parametrize(("advice", "files", "followed", "options"), CASES)
def test_followed_advice_mends_the_fault(repo, advice, files, followed, options):
    lay_out(repo, files)
    printed = [finding.fix for finding in check(**options).findings]
    assert any(advice in fix for fix in printed), printed
    lay_out(repo, followed)
    assert [(finding.code, finding.fix) for finding in check(**options).findings] == []


@pytest.mark.parametrize("is_linked", [False, True])
def test_either_choice_for_an_agent_with_no_switch_ends_the_findings(repo, is_linked):
    clients = ["claude-code", "gemini"]
    lay_out(repo, {CLAUDE: MANUAL})
    [finding] = check(clients=clients).findings
    kept_out, allowed = re.findall(r"add (\S+:\S+)", finding.fix)
    if is_linked:
        lay_out(repo, {".gemini/skills/one": LinkTo(".claude/skills/one")})
        assert f"add {allowed} to" in check(clients=clients).findings[0].fix
    assert check(clients=clients, ignore=[allowed if is_linked else kept_out]).findings == []
