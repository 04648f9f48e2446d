"""The HTML report. The tests marked `browser` open it in Chromium."""

import re
import shutil

import pytest

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def page_file(repo, cli, tmp_path):
    repo.skill(".claude/skills/gone")
    repo.commit()
    repo.git("rm", "-qr", ".claude")
    repo.npm(files=["dist"])
    repo.skill("skills/runbook")
    repo.skill(".claude/skills/deploy", f'name: deploy\ndescription: "{HOSTILE}"\n')
    repo.skill("tests/sample")
    cli("check", "--since=HEAD", f"--html={tmp_path / 'out/page.html'}")
    return tmp_path / "out/page.html"


@pytest.fixture
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    program = shutil.which("chromium") or pytest.skip("needs Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


def opened(browser, file, **options):
    page = browser.new_page(**options)
    page.goto(file.as_uri())
    return page


def test_it_has_every_section_and_refers_to_nothing_outside(page_file):
    text = page_file.read_text("utf-8")
    sections = re.findall(r'<section id="([\w-]+)"', text)
    assert sections == ["changes", "findings", "budgets", "not-checked", "skills"]
    assert not re.search(r'<img|<link|src="|href="[^#]|url\(', text)


def test_a_step_that_was_not_taken_is_not_shown_as_done(repo, tmp_path):
    repo.npm(files=["skills"])
    repo.skill("skills/one")
    repo.check(f"--skills-html={tmp_path / 'page.html'}")
    steps = re.findall(r'<li class="(\w+)">([^<]+)', (tmp_path / "page.html").read_text("utf-8"))
    # The last column is that of a package consumer, whose model we cannot see.
    assert steps[-4:] == [
        *(("ok", step) for step in ("packed", "installed", "loaded")),
        ("dim", "shown: not checked"),
    ]


@pytest.mark.browser
def test_without_scripts_a_cell_opens_by_keyboard(browser, page_file):
    page = opened(browser, page_file, java_script_enabled=False)
    assert not page.locator("#search").is_visible()
    page.locator("#trouble").focus()
    page.keyboard.press("Space")
    assert page.locator("tbody tr:visible").count() == 1
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    journey = page.locator("td details[open]").inner_text()
    for words in (
        "packed: lost",
        "installed: not reached",
        '"files" is',
        'add "skills"',
        "measured",
    ):
        assert words in journey


@pytest.mark.browser
def test_the_filter_works_and_text_stays_text(browser, page_file):
    page = opened(browser, page_file)
    page.get_by_label("Filter").fill("ONERROR")
    assert HOSTILE in page.locator("tbody tr:visible").text_content()
    assert (page.locator("output").inner_text(), page.locator("img").count()) == ("1 of 2 match", 0)


@pytest.mark.browser
@pytest.mark.parametrize(("scheme", "background"), [("light", "255, 255"), ("dark", "13, 17")])
def test_it_fits_a_phone_in_either_scheme(browser, page_file, scheme, background):
    page = opened(browser, page_file, color_scheme=scheme, viewport={"width": 360, "height": 700})
    page.locator("td summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert background in page.evaluate("getComputedStyle(document.body).backgroundColor")
