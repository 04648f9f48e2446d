"""A maintainer's ordinary tasks on the page, in Chromium and in Firefox (tox -e browser)."""

import os
import re
import shutil
from pathlib import Path

import pytest
from browsers import DESKTOP, PHONE, PROGRAMS, Browser, absent

pytestmark = pytest.mark.browser

README = "```\nnpx skills add acme/kit\n```\n"
AGENTS = "claude-code,codex,copilot,gemini,opencode,cursor,cline,kilo,openclaw,pi,qwen"
MARKUP = "</script><img src=x onerror=alert(1)>"
PANEL = "dialog:popover-open"
NAMES = "tbody th b"
SIZES = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


@pytest.fixture(scope="module", params=PROGRAMS)
def in_scheme(request):
    """Return a function that gives the browser in a colour scheme, and starts it only once."""
    started = {}

    def browser(scheme):
        if scheme not in started:
            started[scheme] = Browser(request.param, scheme)
        return started[scheme]

    yield browser
    for running in started.values():
        running.driver.quit()


@pytest.fixture
def browser(in_scheme):
    return in_scheme("light")


@pytest.fixture
def page(cli, tmp_path):
    def write(*arguments):
        cli(*arguments, f"--html={tmp_path / 'page.html'}")
        return tmp_path / "page.html"

    return write


@pytest.fixture
def collection(repo):
    """Twenty skills link to files that are not installed, and all are too many for one list."""
    repo.file("README.md", README)
    for number in range(10, 50):
        links = [f"docs/{number}-{link}.md" for link in range(2) if number < 30]
        front = f"name: s{number}\ndescription: Not for ads. {'word ' * 160}\n"
        repo.skill(f"skills/s{number}", front, "\n".join(f"[x](../../{link})" for link in links))
        for link in links:
            repo.file(link)
    repo.skill("skills/ads", f'name: ads\ndescription: "{MARKUP}"\n')
    repo.skill("skills/ads-report")
    repo.commit()


@pytest.fixture
def checked(collection, page):
    return page("check")


@SIZES
def test_the_first_screen_has_the_verdict_the_cause_and_the_fix(browser, checked, as_json, size):
    first = next(f for f in as_json("check")["findings"] if f["level"] == "fail")
    browser.open(checked, size)
    assert re.match(r"Failed: 20 of 42 skills .*1 cause", browser.one("h1").text)
    effect, cause, fix = browser.texts(".cause dd")[:3]
    assert (f"{effect}: {cause}", fix) == tuple(
        first[k].replace("`", "") for k in ("message", "fix")
    )
    for selector in ("h1", ".cause h3", ".cause dd:nth-of-type(2)", ".cause .fix"):
        assert browser.is_in_sight(selector), selector
    assert browser.run("return document.documentElement.scrollWidth") <= size[0]


def test_every_finding_can_be_opened_on_a_card_and_in_a_cell(browser, checked, as_json):
    findings = as_json("check")["findings"]
    browser.open(checked)
    for summary in browser.all("#findings summary"):
        summary.click()
    cards = browser.one("#findings").text
    assert len(findings) > 40
    for finding in findings:
        assert finding["message"].partition(": ")[0].replace("`", "") in cards
        assert finding["fix"].replace("`", "") in cards
    browser.click("td button")
    assert re.findall(r"docs/\S+", browser.one(PANEL).text) == ["docs/10-0.md", "docs/10-1.md"]


def test_a_skill_that_lacks_a_file_is_installed_and_loaded(browser, checked):
    browser.open(checked)
    browser.click("td button")
    assert browser.one(f"{PANEL} h3").text == "s10 for claude-code"
    assert browser.texts(f"{PANEL} ol li")[:2] == ["installed: a file is missing", "loaded"]


def test_a_budget_names_who_loses_a_description(browser, checked, as_json):
    cut = {f["skill"] for f in as_json("check")["findings"] if f["code"] == "over-budget"}
    browser.open(checked)
    claude_code, codex = browser.all(".budget")
    assert cut
    assert set(claude_code.text.partition("no description")[2].replace(",", "").split()[1:]) == cut
    assert "only the skills' names" in codex.text
    colours = [span.value_of_css_property("background-color") for span in browser.all(".bar span")]
    assert colours[-1] == colours[0], "both bars have the colour of a warning"


def test_a_new_broken_link_beside_a_known_one_is_a_failure(browser, repo, page):
    repo.file("README.md", README)
    for name in ("old", "new"):
        repo.file(f"docs/{name}.md")
    for name in ("one", "two"):
        repo.skill(f"skills/{name}", body="[x](../../docs/old.md)\n")
    repo.commit()
    repo.skill("skills/two", body="[x](../../docs/old.md)\n[x](../../docs/new.md)\n")
    browser.open(page("check", "--since=HEAD"))
    assert browser.texts(NAMES) == ["two", "one"]
    tones = [cell.get_attribute("class") for cell in browser.all("td:nth-child(2) button")]
    assert tones == ["fail", "known"]
    assert "Known was there before" in browser.one(".legend").text
    browser.click("td button")
    new, known = browser.texts(f"{PANEL} .problem")
    assert re.match(r"(?s)Failure.*docs/new\.md", new)
    assert re.match(r"(?s)Known.*docs/old\.md", known)


def test_a_diff_that_loses_a_skill_says_that_it_failed(browser, repo, page):
    for name in ("one", "two"):
        repo.skill(f".claude/skills/{name}")
    repo.commit()
    repo.git("rm", "-qr", ".claude/skills/two")
    browser.open(page("diff", "HEAD"))
    assert browser.one("h1").text.startswith("Failed")
    assert "lose two" in browser.one(".change").text
    assert browser.is_in_sight(".change")
    assert browser.texts("tbody tr:first-child :is(b, td:nth-child(2))") == ["two", "lost"]


def test_the_filter_takes_a_name_a_code_or_an_agent(browser, checked):
    browser.open(checked)
    lacking = [f"s{number}" for number in range(10, 30)]
    for text, names in (
        ("ads", ["ads"]),
        ("AD", ["ads", "ads-report"]),
        ("file-not-installed", lacking),
        ("codex over-budget", []),
    ):
        browser.type("#search input", text)
        assert browser.texts(NAMES) == names
        assert browser.one("output").text == f"{len(names)} of 42 skills"
    browser.type("#search input", "codex")
    assert (browser.texts("thead th"), len(browser.texts(NAMES))) == (["Skill", "codex"], 42)
    browser.click("#trouble")
    assert (browser.texts(NAMES), browser.one("output").text) == (lacking, "20 of 42 skills")


def test_back_and_reload_bring_the_filter_with_its_effect(browser, checked, tmp_path):
    other = tmp_path / "other.html"
    other.write_text("<!doctype html><title>Other</title>")
    browser.open(checked)
    browser.type("#search input", "ads")
    browser.open(other)
    for go in (browser.driver.back, browser.driver.refresh):
        go()
        assert browser.one("#search input").get_property("value") == "ads"
        assert browser.texts(NAMES) == ["ads"]


def test_a_cards_link_leads_to_a_row_that_the_filter_hid(browser, checked):
    browser.open(checked)
    browser.type("#search input", "ads")
    browser.click(".chip:nth-of-type(20)")
    assert browser.one("tr:target b").text == "s29"
    assert browser.is_in_sight("tr:target b")


@SIZES
def test_names_stay_in_sight_in_a_table_of_eleven_agents(browser, collection, page, size):
    browser.open(page("check", f"--client={AGENTS}"), size)
    assert len(browser.all("thead th")) == 12
    browser.run("scrollTo(0, 1e6); document.querySelector('.scroll').scrollTo(1e6, 1e6)")
    assert not browser.is_in_sight("tbody td")
    for selector in ("thead th:last-child", "tbody tr:last-child b"):
        assert browser.is_in_sight(selector), selector


@SIZES
def test_a_cell_opens_in_sight_by_keyboard_and_by_pointer(browser, checked, size):
    browser.open(checked, size)
    last = browser.texts(NAMES)[-1]
    browser.run("document.querySelector('#trouble').focus()")
    browser.press("TAB", "ARROW_RIGHT", "END", *["PAGE_DOWN"] * 5)
    assert browser.is_in_sight("tbody tr:last-child td:last-child :focus")
    browser.press("ENTER")
    assert browser.one(f"{PANEL} h3").text == f"{last} for codex"
    assert browser.is_in_sight(PANEL)
    assert browser.one(":focus").text == "Close"
    browser.press("ESCAPE", *["ARROW_UP"] * 20)
    assert not browser.all(PANEL)
    assert browser.is_in_sight("td :focus")
    browser.click("td button")
    assert browser.is_in_sight(PANEL)


def test_without_its_script_a_cell_opens_and_the_checkbox_filters(browser, checked, tmp_path):
    plain = tmp_path / "plain.html"
    plain.write_text(re.sub(r"(?s)<script>.*</script>", "", checked.read_text("utf-8")), "utf-8")
    browser.open(plain)
    assert not browser.one("#search").is_displayed()
    assert "ads" in browser.texts(NAMES)
    browser.click("#trouble")
    assert "ads" not in browser.texts(NAMES)
    browser.click("td button")
    assert "docs/10-0.md" in browser.one(PANEL).text


def test_a_description_stays_text(browser, checked):
    browser.open(checked)
    browser.type("#search input", "ads")
    browser.click("tr:not([hidden]) th button")
    assert browser.one(f"{PANEL} .description").text == MARKUP
    assert not browser.all("img")


def test_a_thousand_skills_can_be_filtered(browser, repo, page):
    for number in range(1000):
        repo.skill(f".claude/skills/s{number}")
    browser.open(page("check"))
    browser.type("#search input", "s999")
    assert (browser.texts(NAMES), browser.one("output").text) == (["s999"], "1 of 1,000 skills")


@pytest.fixture(scope="module")
def axe():
    """Return the source of axe-core, which tox installs from npm."""
    file = Path(os.environ.get("PYTEST_SKILLS_AXE", ""))
    if not file.is_file():
        absent("needs the path of axe-core's axe.min.js in PYTEST_SKILLS_AXE")
    return file.read_text("utf-8")


@SIZES
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(in_scheme, axe, repo, page, scheme, size):
    repo.file("README.md", README + "```\nnpx skillkit install acme/kit\n```\n")
    repo.file("docs/list.md")
    repo.skill("skills/known", body="[x](../../docs/list.md)")
    repo.skill("skills/gone")
    repo.commit()
    shutil.rmtree(repo.path / "skills/gone")
    repo.skill("skills/new", body="[x](../../docs/list.md)")
    repo.skill("skills/fine")
    browser = in_scheme(scheme)
    browser.open(page("check", "--since=HEAD"), size)
    red = int(re.search(r"\d+", browser.one("body").value_of_css_property("background-color"))[0])
    assert (red < 50) == (scheme == "dark")
    browser.run("for (const part of document.querySelectorAll('details')) part.open = true")
    script = f"{axe}\n;window.axe.run().then(arguments[0], (error) => arguments[0](String(error)))"
    for _ in ("closed", "open"):
        results = browser.driver.execute_async_script(script)
        assert "color-contrast" in [rule["id"] for rule in results["passes"]]
        assert not [
            (rule["id"], node["html"])
            for rule in results["violations"]
            for node in rule["nodes"]
            if rule["impact"] in ("serious", "critical")
        ]
        if not browser.all(PANEL):
            browser.click("td button")
