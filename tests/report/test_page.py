"""What the HTML report holds. test_page_in_browsers.py uses it as a reader would."""

import html
import json
import re
from datetime import UTC, datetime

import pytest

README = "```\nnpx skills add acme/kit\n```\n"


@pytest.fixture
def page(cli, tmp_path):
    """Return a function that runs a command, and returns the page's HTML and the JSON report."""

    def run(*arguments):
        file = tmp_path / "out/page.html"
        _, output = cli(*arguments, "--json", f"--html={file}")
        return file.read_text("utf-8"), json.JSONDecoder().raw_decode(output)[0]

    return run


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).replace("`", "").split())


def section(markup, name):
    return re.search(rf'(?s)<section id="{name}">.*?</section>', markup)[0]


def cells(markup):
    return re.findall(r'<td><button [^>]*class="(\w+)"[^>]*>([^<]*)', markup)


def test_every_finding_of_the_json_report_is_on_a_card(repo, page):
    repo.file("README.md", README + "```\nnpx skills add acme/kit --skill absent\n```\n")
    repo.skill("skills/old", body="[x](../../docs/old.md)")
    repo.file("docs/old.md")
    for name in ("gone", "broken"):
        repo.skill(f".claude/skills/{name}")
    repo.commit()
    repo.git("rm", "-qr", ".claude/skills/gone")
    repo.file(".claude/skills/broken/SKILL.md", "---\nname: broken\ndescription: [\n---\n")
    for number in range(30):
        links = [f"docs/{number}-{link}.md" for link in range(3)]
        repo.skill(f"skills/s{number}", body="\n".join(f"[x](../../{link})" for link in links))
        for link in links:
            repo.file(link)
    for number in range(12):
        repo.skill(
            f"skills/n{number}", f"name: n{number}\ndescription: {'word ' * (300 + number)}\n"
        )
    markup, report = page("check", "--since=HEAD", "--strict")
    findings, cards = report["findings"], words(section(markup, "findings"))
    assert len(findings) > 100
    assert {finding["known"] for finding in findings} == {True, False}
    assert "more causes" in cards
    for finding in findings:
        # A message is the effect and the cause, which a card sets apart.
        for part in (*re.split(r": |\n", finding["message"]), finding["fix"], finding["code"]):
            assert words(html.escape(part)) in cards
    assert "-v " not in words(markup)


def test_it_has_every_section_and_refers_to_nothing_outside(repo, page):
    repo.skill(".claude/skills/gone")
    repo.commit()
    repo.git("mv", ".claude/skills/gone", ".claude/gone")
    repo.skill(".claude/skills/deploy")
    markup, _ = page("check", "--since=HEAD")
    sections = re.findall(r'<section id="([\w-]+)"', markup)
    assert sections == ["findings", "changes", "not-checked", "budgets", "skills"]
    assert not re.search(r'<img|<link|src="|href="[^#]|url\(', markup)


def test_it_names_the_repository_the_commit_and_the_day_and_no_password(repo, page):
    repo.skill(".claude/skills/one")
    repo.commit()
    repo.git("remote", "set-url", "origin", "https://me:made-up@example.invalid/acme/kit.git")
    before = datetime.now(UTC)
    markup, _ = page("check")
    origin = words(re.search(r'(?s)<p id="origin">.*?</p>', markup)[0])
    assert origin.startswith("acme/kit ")
    assert repo.git("rev-parse", "HEAD").decode()[:10] in origin
    assert any(f"{time:%Y-%m-%d}" in origin for time in (before, datetime.now(UTC)))
    assert "made-up" not in markup


def test_only_a_whole_check_says_that_everything_was_checked(repo, page):
    repo.skill(".claude/skills/one")
    assert "Everything was checked" in page("check")[0]
    repo.skill("tests/sample")
    markup, _ = page("check")
    assert "Everything was checked" not in markup
    assert "tests/sample" in section(markup, "not-checked")


def test_a_step_that_was_not_taken_is_not_shown_as_done(repo, tmp_path):
    repo.npm(files=["skills"])
    repo.skill("skills/one")
    repo.check(f"--skills-html={tmp_path / 'page.html'}")
    markup = (tmp_path / "page.html").read_text("utf-8")
    # The last column is that of a package consumer, whose model we cannot see.
    assert re.findall(r'<li class="badge (\w+)">([^<]+)', markup)[-4:] == [
        *(("ok", step) for step in ("packed", "installed", "loaded")),
        ("unsure", "shown: not checked"),
    ]


def test_a_panel_tells_only_of_the_commands_that_serve_its_client(repo, page):
    repo.file("README.md", README + "```\nnpx skills add acme/kit -a claude-code\n```\n")
    repo.skill("skills/one", body="[x](../../docs/list.md)")
    repo.file("docs/list.md")
    repo.commit()
    claude_code, codex = re.findall(r'(?s)<dialog popover id="cell.*?</dialog>', page("check")[0])
    assert ("-a claude-code" in claude_code, "-a claude-code" in codex) == (True, False)


def test_a_removed_skill_fails_a_diff_and_only_warns_under_since(repo, page):
    for name in ("one", "two"):
        repo.skill(f".claude/skills/{name}")
    repo.commit()
    repo.git("rm", "-qr", ".claude/skills/two")
    for arguments, tone in ((("diff", "HEAD"), "fail"), (("check", "--since=HEAD"), "warn")):
        markup, _ = page(*arguments)
        assert f'<header class="{tone}">' in markup
        assert cells(markup)[0] == (tone, "lost")


def test_a_diff_that_loses_nothing_passes_whatever_a_check_finds(repo, page):
    repo.skill(".claude/skills/deep/er/one")
    repo.commit()
    assert '<header class="fail">' in page("check")[0]
    assert '<header class="ok">' in page("diff", "HEAD")[0]


def test_markup_and_control_characters_are_shown_as_text(repo, page):
    text = r"</script><img src=x> `<b>` \u202e\e[31m"
    repo.skill(".claude/skills/one", f'name: one\ndescription: "{text}"\n')
    markup, _ = page("check")
    assert r"&lt;/script&gt;&lt;img src=x&gt; `&lt;b&gt;` \u202e\x1b[31m" in markup
