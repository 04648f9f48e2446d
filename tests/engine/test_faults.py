"""The planted faults of make_faults.py, with the real npm and hatchling."""

import make_faults

ALL_CLIENTS = "--skills-client=claude-code,codex,copilot,pmcp@0.1.0"
FAULTS = {fault[0]: fault for fault in make_faults.FAULTS}
EXPECTED = {fault[0]: made[:2] for fault, made in make_faults.FAULTS.items()}


def plant(repo, *numbers):
    make_faults.write(repo.path, make_faults.project([FAULTS[number] for number in numbers]))


def test_clean_passes_even_strictly_and_the_tree_is_untouched(repo):
    plant(repo)
    before = repo.git("status", "--ignored", "--porcelain")
    outcome = repo.check(ALL_CLIENTS, "--skills-strict")
    assert (outcome.status, outcome.findings()) == (0, [])
    assert "2 passed" in outcome.output
    assert repo.git("status", "--ignored", "--porcelain") == before


def test_by_default_only_what_a_default_target_loses_fails(repo):
    plant(repo, *FAULTS)
    outcome = repo.check("-v")
    assert outcome.status == 1
    assert outcome.codes("fail") == {EXPECTED[number] for number in "1268"}
    # Nobody chose pmcp, and intent loads the deep one.
    assert EXPECTED["3"] in outcome.codes("warn")
    assert ("twin", "shadowed") in outcome.codes("warn")
    assert (
        "skills/lost-npm/SKILL.md is not in widget-1.0.0.tgz,"
        " so nobody who installs widget gets it\n"
        '  cause: package.json:7 "files" is ["index.js", '
    ) in outcome.output
    assert '  fix:   add "skills/lost-npm" to "files"\n' in outcome.output
    assert ".py:" not in outcome.output


def test_with_named_clients_and_skills_all_eight_fail(repo):
    plant(repo, *FAULTS)
    outcome = repo.check(ALL_CLIENTS, "-o", "skills_ship=skills/lost-npm")
    assert outcome.codes("fail") >= set(EXPECTED.values())
    assert {skill for skill, _ in outcome.codes("fail")} == {
        skill for skill, _ in EXPECTED.values()
    }
    assert all(finding["fix"] in outcome.output for finding in outcome.findings("fail"))
