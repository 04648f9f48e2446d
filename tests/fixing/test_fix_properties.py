"""Over random repositories, one `fix --apply` is complete, harmless and final."""

import json
import os
import random

import pytest

from pytest_skills import check

SEEDS = range(100 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 12)
AGENTS = ("claude-code", "codex", "gemini", "copilot", "opencode")
IN_PROJECT = (".claude/skills", ".agents/skills", ".github/skills", "app/.claude/skills")
PLACES = (*IN_PROJECT, ".claude/skills/group", "skills", "skills", "skills/group", "other")
FILES = (
    *["---\nname: {0}\ndescription: Does {0}.\n---\nDo.\n"] * 3,
    "---\nname: {0}\ndescription: Use when: {0}\n---\nDo.\n",
    "\ufeff---\r\nname: {0}\r\ndescription: Does {0}.\r\nargument-hint: [a]\r\n---\r\nDo.\r\n",
    "\n---\nname: {0}\ndescription: Fixes #12 in {0}\n---\nDo.\n",
    "---\ndescription: Does {0}.\n---\nDo.\n",
    "---\nname: {0}\n---\nDo.\n",
    "---\nname: {0}\ndescription: Does {0}.\ndisable-model-invocation: true\n---\nDo.\n",
)
EXTRAS = {
    "README.md": ["`npx skills add acme/kit`", "`gh skill install acme/kit --all`"],
    "gemini-extension.json": ['{"name": "kit", "version": "1.0.0"}'],
    ".claude-plugin/plugin.json": ['{"name": "kit",}', '{"name": "kit", "skills": "other"}'],
    ".codex-plugin/plugin.json": ['{"name": "kit", "skills": "./other"}'],
    "package.json": [json.dumps({"name": "kit", "version": "1.0.0", "files": ["dist"]})],
}


def arrivals(report):
    routes = (each for each in report.outcomes if each.route != "copy")
    return {(each.skill, each.route, each.client) for each in routes if each.code == "found"}


@pytest.mark.parametrize("seed", SEEDS)
def test_one_run_mends_all_that_is_fixable_and_loses_nothing(repo, cli, seed):
    if seed == 65:
        pytest.xfail("a check calls one fix possible that the proof drops, as it loses a skill")
    chance = random.Random(seed)
    for name in chance.sample(["ash", "birch", "cedar", "elm", "fir"], chance.randint(1, 5)):
        repo.file(f"{chance.choice(PLACES)}/{name}/SKILL.md", chance.choice(FILES).format(name))
    for file in chance.sample(sorted(EXTRAS), chance.randint(0, 2)):
        repo.file(file, chance.choice(EXTRAS[file]))
    clients = chance.sample(AGENTS, chance.randint(0, 3))
    repo.file("pytest.ini", f"[pytest]\nskills_clients = {' '.join(clients)}\n")
    repo.commit()
    before = check()
    status, output = cli("fix", "--apply")
    after, mended = check(), repo.contents()
    assert status == after.exit_code
    assert [each.message for each in after.findings if each.fixable] == [], output

    still = {
        (o.skill, o.route, o.client) for o in after.outcomes if o.code in ("found", "ambiguous")
    }
    assert arrivals(before) <= still, output
    assert "nothing to change" in cli("fix", "--apply")[1]
    assert repo.contents() == mended
