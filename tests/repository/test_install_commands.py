"""Which install commands a README gives for its own repository, and what each asks for."""

import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_skills.base import git
from pytest_skills.clients.registry import DEFAULT_AGENTS, Registry
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.repository import readme
from pytest_skills.repository.markdown import MAX_LINES
from pytest_skills.repository.readme import install_commands, unread_pages
from pytest_skills.repository.repository import Repository
from pytest_skills.settings.options import CheckOptions
from pytest_skills.settings.values import Settings

ADD = "npx skills add acme/kit"
URL = "https://github.com/acme/kit"
PACKAGE = {"package.json": json.dumps({"repository": "acme/kit"})}
CATALOG = {".claude-plugin/marketplace.json": '{"name": "shop", "plugins": [{"name": "kit"}]}'}


def repository(folder, files, *git_commands):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    for command in ("init -q", *git_commands) if git_commands else ():
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    return Repository(folder, CheckOptions(Settings(), Registry(), str(folder)))


def read(folder, page, files=CATALOG):
    return install_commands(repository(folder, {"README.md": page, **PACKAGE, **files}))


def asked(folder, code):
    return [(each.route, each.request) for each in read(folder, f"```sh\n{code}\n```\n")]


def wants(route, *flags, **fields):
    return route, InstallRequest(flags=frozenset(flags), **fields)


@pytest.mark.parametrize(
    "code",
    [
        *(f"{runner} add acme/kit" for runner in ("npx -y skills@latest", "pnpm dlx skills")),
        *(f"{runner} skills add acme/kit" for runner in ("pnpx", "yarn dlx", "bunx", "bun x", "")),
        *(f"npx skills {alias} acme/kit" for alias in ("a", "i", "install")),
        *(f"{prompt}{ADD}" for prompt in ("$ ", "> ", "% ", "me@box:~$ ", "PS C:\\> ")),
        *(f"npx skills add {URL}{end}" for end in ("", "/", ".git", "/tree/main", "#main")),
        *(f"{ADD} --skill {name}" for name in ("<name>", "<skill name>", "{name}", "[name]")),
        *(f"{ADD} -s {name}" for name in ("SKILL_NAME", "skill-name", "my-skill", "a ...", "$A")),
        f"npx skills add {URL}/blob/main/skills/a/SKILL.md",
        "npx skills add git@github.com:Acme/Kit.git",
        "npx skills add -y github:acme/kit",
        "uvx deno -A npm:skills add acme/kit",
        f"DO_NOT_TRACK=1 {ADD} -y # it's quick",
        f"cd app && {ADD}; echo done",
        f"{ADD} -s '*' > log",
        f"{ADD} [--skill <name>]",
        f"{ADD} --skill=a",
        f"{ADD}@<skill>",
    ],
)
def test_spellings_of_the_plain_command(tmp_path, code):
    assert asked(tmp_path, code) == [wants("skills-add")]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"{ADD}@tides", wants("skills-add", skills=("tides",))),
        (f"{ADD}/sea/tides/", wants("skills-add", path="sea/tides")),
        (f"{ADD}/sea/<name>", wants("skills-add", path="sea")),
        (f"npx skills add {URL}/tree/main/sea", wants("skills-add", path="sea")),
        (f"{ADD} -s a 'b c' \\\n  --skill d", wants("skills-add", skills=("a", "b c", "d"))),
        (f"{ADD} -a github-copilot zed", wants("skills-add", agents=("copilot", "zed"))),
        (
            f"{ADD} -g --copy --full-depth",
            wants("skills-add", "--global", "--copy", "--full-depth"),
        ),
        (f"{ADD} --all", wants("skills-add", "--all", agents=DEFAULT_AGENTS)),
        ("gh skill add acme/kit", wants("gh-skill")),
        (
            "gh skill install acme/kit tides --agent=gemini-cli --scope user",
            wants("gh-skill", "--scope=user", agents=("gemini",), skills=("tides",)),
        ),
        (
            "gh skill install acme/kit --all --allow-hidden-dirs",
            wants("gh-skill", "--all", "--allow-hidden-dirs"),
        ),
        (
            f"gemini skills install {URL}.git --path ./skills/ --scope workspace",
            wants("gemini-skills", "--scope=workspace", path="skills"),
        ),
        (f"gemini extensions install --auto-update {URL}", wants("gemini-extension")),
        ("/plugin marketplace add acme/kit", wants("claude-plugin")),
        ("/plugin install kit --marketplace acme/kit", wants("claude-plugin", plugins=("kit",))),
        ("/plugin install <plugin>@shop", wants("claude-plugin", marketplace="shop")),
        (
            "claude plugins i kit@shop -s project",
            wants("claude-plugin", "--scope=project", plugins=("kit",), marketplace="shop"),
        ),
        (
            f"codex plugin marketplace add {URL}\ncodex plugin add kit@typo",
            wants("codex-plugin", plugins=("kit",), marketplace="typo"),
        ),
        (
            "/plugin marketplace add acme/kit\n/plugin install gone",
            wants("claude-plugin", plugins=("gone",)),
        ),
        (
            "/plugin marketplace add acme/kit\n/plugin install lint@claude-plugins-official",
            wants("claude-plugin"),
        ),
        (
            "/plugin marketplace add x/tools\n/plugin marketplace add acme/kit\n/plugin i a@tools",
            wants("claude-plugin"),
        ),
        (
            "copilot plugin install acme/kit:plugins/kit",
            wants("copilot-plugin", path="plugins/kit", is_direct=True),
        ),
    ],
)
def test_a_command_is_taken_as_written(tmp_path, code, expected):
    assert asked(tmp_path, code) == [expected]


@pytest.mark.parametrize(
    "code",
    [
        *(f"npx skills add {other}" for other in ("x/kit", "acme/kit2", "./acme/kit", "<o>/<r>")),
        *(f"{ADD}{end}" for end in (" --list", " -l", "#v1.0", " 'open", " --help")),
        "npx skills add https://gitlab.com/acme/kit",
        f"npx skills add {URL}/tree/next/skills",
        f"npx skills add {URL}/releases/download/v1/kit.zip",
        f"# {ADD}",
        f"echo '{ADD}'",
        "other skills add acme/kit",
        "gh skill install acme/kit tides@v1",
        "gh skill install acme/kit --pin v1",
        f"gemini extensions install {URL} --ref next",
        "/plugin marketplace add acme/kit@v1\n/plugin install kit@shop",
        "/plugin marketplace add x/tools\n/plugin install kit@tools",
        "/plugin install kit",
    ],
)
def test_what_is_no_sign(tmp_path, code):
    assert asked(tmp_path, code) == []


@pytest.mark.parametrize(
    ("page", "line"),
    [
        (f"Text\n\n    {ADD}\n", 3),
        (f"One `long\nspan` and\nthen `{ADD}`.", 3),
        (f"| a | b |\n|---|---|\n| x | y |\n| z | `{ADD}` |", 4),
        (f"> 1. Run:\n>    ```\n>    {ADD}\n>    ```", 3),
        (f"<details>\n<summary>More</summary>\n```\n{ADD}\n```\n</details>", 4),
        (f"<pre>\ncd app\n\n<b>{ADD}</b> -s &lt;name&gt;\n</pre>", 4),
        (f"<table>\n<tr><td><code>cd app<br>{ADD} -s <name></code></td></tr>\n</table>", 2),
        (f"```\ncd app && \\\n  {ADD} \\\n  -y\n```", 3),
        (f"\ufeff```\r\n{ADD} \\\r\n -y\r\n```\r\n", 2),
        (f"`{ADD}`\n\n`bunx skills add {URL}`", 1),
        (f"<!--\n\n```\n{ADD}\n```\n\n-->", None),
        (f"Text <!-- `{ADD}` -->", None),
        (f"Do not use `{ADD}`.", None),
    ],
)
def test_a_command_is_found_once_on_its_own_line(tmp_path, page, line):
    found = [(each.at.line, each.request) for each in read(tmp_path, page)]
    assert found == ([(line, InstallRequest())] if line else [])


@pytest.mark.parametrize(
    ("before", "route"),
    [
        ("## GitHub Copilot CLI\n### Install", "copilot-plugin"),
        ("**Codex**\n\nThen run this:", "codex-plugin"),
        ("You can also type all of this in Copilot:", "copilot-plugin"),
        ("## Copilot\n## Install", "claude-plugin"),
        ("## Copilot CLI / Claude Code", "claude-plugin"),
        ("# Codex bridge\nThis plugin asks Codex for a second opinion.", "claude-plugin"),
        ("<details><summary>Copilot</summary>\n\nSoon.\n\n</details>", "claude-plugin"),
    ],
)
def test_whose_a_slash_command_is(tmp_path, before, route):
    page = f"{before}\n\n```\n/plugin install kit@shop\n```"
    assert [each.route for each in read(tmp_path, page)] == [route]


def test_a_plugin_recommended_in_another_section_is_not_ours(tmp_path):
    page = "`/plugin marketplace add acme/kit`\n## More\n`/plugin i lint` `/plugin i kit`"
    assert [each.text for each in read(tmp_path, page)] == ["/plugin i kit"]


@pytest.mark.parametrize("name", ["readme.MD", "README", "README.rst", ".github/README.md"])
def test_usual_names_of_the_readme(tmp_path, name):
    found = install_commands(repository(tmp_path, {name: f"Run:\n\n    {ADD}\n", **PACKAGE}))
    assert [each.at[:2] for each in found] == [((tmp_path / name).as_posix(), 3)]


@pytest.mark.parametrize(
    ("link", "is_read"),
    [
        ("[a](guide/set%20up.md#top)", True),
        ("[a][b]\n\n[b]: /guide/set%20up.md", True),
        ('<a href="guide/set%20up.md">a</a>', True),
        (f"[a]({URL}/blob/main/guide/set%20up.md)", True),
        ("[a](https://github.com/x/y/blob/main/guide/set%20up.md)", False),
        ("<!-- [a](guide/set%20up.md) -->", False),
        ("[a](CHANGELOG.md) [b](../outside.md)", False),
    ],
)
def test_linked_pages(tmp_path, link, is_read):
    pages = dict.fromkeys(["guide/set up.md", "CHANGELOG.md", "../outside.md"], f"`{ADD}`")
    assert len(read(tmp_path / "kit", link, pages)) == is_read


@pytest.mark.parametrize(
    ("files", "remote", "is_ours"),
    [
        ({}, "git@github.com:acme/kit.git", True),
        ({}, "ssh://git@ssh.github.com:443/acme/kit", True),
        ({}, "https://me@github.com/acme/kit/", True),
        ({}, "https://gitlab.com/acme/kit", False),
        ({"package.json": f'{{"repository": {{"url": "git+{URL}.git"}}}}'}, None, True),
        ({"pyproject.toml": f'[project.urls]\n"Source Code" = "{URL}"'}, None, True),
        ({".codex-plugin/plugin.json": f'{{"repository": "{URL}"}}'}, "git@x.org:a/b", True),
        ({"package.json": f'{{"homepage": "{URL}#readme"}}'}, None, True),
        ({"package.json": f'{{"homepage": "{URL}"}}'}, "git@x.org:a/b", False),
        ({"marketplace.json": '{"plugins": [{"source": {"repo": "acme/kit"}}]}'}, None, False),
        ({"package.json": "[", "pyproject.toml": "project = 1"}, None, False),
    ],
)
def test_what_names_this_repository(tmp_path, files, remote, is_ours):
    commands = [f"remote add upstream {remote}"] if remote else []
    found = install_commands(repository(tmp_path, {"README.md": f"`{ADD}`", **files}, *commands))
    assert len(found) == is_ours


def test_the_default_branch_is_the_remote_one(tmp_path):
    made = repository(
        tmp_path,
        {"README.md": f"`{ADD}#main`\n`{ADD}#trunk`"},
        f"remote add origin {URL}",
        "-c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a",
        "update-ref refs/remotes/origin/trunk HEAD",
        "symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk",
    )
    assert [each.at.line for each in install_commands(made)] == [2]


def test_a_readme_with_no_command_needs_neither_the_parser_nor_git(tmp_path, monkeypatch):
    files = {"README.md": f"[a](a.md) [b]({URL}/blob/main/a.md)", "a.md": "Some skills."}
    made = repository(tmp_path, files, f"remote add origin {URL}")
    monkeypatch.setattr(readme, "passages", None)
    monkeypatch.setattr(git, "output", None)
    assert (install_commands(made), unread_pages(made)) == ([], [])


@pytest.mark.parametrize(
    ("page", "is_noted"),
    [
        ("\n" * MAX_LINES + f"\n`{ADD}`", True),
        (f"`{ADD}`".encode("utf-16"), True),
        (f"`{ADD}`" + "\nText." * 2 * MAX_LINES, False),
    ],
    ids=["late", "utf-16", "early"],
)
def test_a_command_that_was_not_read_is_noted(tmp_path, page, is_noted):
    made = repository(tmp_path, {"README.md": page, **PACKAGE})
    assert (len(unread_pages(made)), len(install_commands(made))) == (is_noted, not is_noted)


PIECES = [ADD, "/plugin install ", "gh skill add ", URL, "<pre>", "</code>", "[a](", "npx", "-s"]


@given(st.lists(st.sampled_from([*PIECES, *"`\n \\'#@/-&<>|:\0"]), max_size=30).map("".join))
def test_any_page_is_read(tmp_path_factory, page):
    for command in read(tmp_path_factory.mktemp("page"), page):
        assert 1 <= command.at.line <= page.count("\n") + 1


@pytest.mark.parametrize("source", ["acme/kit", "https://github.com/acme/kit/tree/main/tides"])
def test_a_source_that_gemini_cannot_fetch_fails_at_its_line(repo, source):
    repo.npm(private=True, repository="acme/kit")
    repo.skill("tides")
    repo.file("README.md", f"Run:\n\n    gemini skills install {source}\n")
    (finding,) = repo.check().findings("fail")
    assert (finding["code"], finding["file"], finding["line"]) == (
        "bad-install-command",
        "README.md",
        3,
    )
