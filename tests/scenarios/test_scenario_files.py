import copy
import json
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from pytest_skills.base.codes import VERDICT_CODES
from pytest_skills.clients.registry import Registry
from pytest_skills.scenarios.load import KEYS, ScenarioError, load

CONFORMANCE = sorted((Path(__file__).parents[1] / "conformance").glob("*.skills.yaml"))
SCHEMA = json.loads(files("pytest_skills.scenarios").joinpath("schema.json").read_text())
GOOD = """\
# A comment.
- name: ours wins
  skills:
  - .agents/skills/deploy
  - ~/.agents/skills/deploy
  files:
    notes.txt: |
      {{home}} {other}
  expect:
    gemini:
    - deploy: .agents/skills/deploy
    claude-code: []
"""


def test_one_test_per_scenario_and_client(repo):
    repo.file("a.skills.yml", GOOD)
    output = repo.pytest("-v").output
    assert "a.skills.yml::ours wins[gemini] PASSED" in output
    assert "2 passed" in output
    assert "1 passed" in repo.pytest("a.skills.yml::ours wins[gemini]").output


def test_a_failure_gives_the_line_both_sides_and_the_cause(repo):
    repo.file("a.skills.yaml", GOOD.replace("deploy: .agents", "deploy: ~/.agents"))
    output = repo.pytest().output
    assert "a.skills.yaml:10: expect is not met by gemini" in output
    assert "expected: [deploy: ~/.agents/skills/deploy]" in output
    assert "listed:   [deploy: .agents/skills/deploy]" in output
    assert "shadowed: ~/.agents/skills/deploy/SKILL.md" in output
    assert ".py" not in output


def test_a_wrong_code_fails(repo):
    repo.file("a.skills.yaml", GOOD + "  expect_why:\n    gemini:\n      deploy: shadowed\n")
    assert (
        "a.skills.yaml:15: expected shadowed for deploy, but gemini gives found"
        in repo.pytest().output
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD.replace("skills:", "skils:"), ':3: unknown key "skils"; did you mean "skills"?'),
        (GOOD.replace("gemini", "gemni"), ':10: unknown client "gemni"; did you mean "gemini"?'),
        (GOOD + "  expect_why: {codex: {a: shadow}}\n", 'did you mean "shadowed"?'),
        (GOOD + "    gemini: []\n", ':13: the key "gemini" is repeated; line 10'),
        (GOOD + GOOD, ':14: the name "ours wins" is repeated; line 2'),
        ("- name: a\n  skills: [x]\n", ':1: "a" expects nothing'),
        ("- name: a\n  expect: {}\n", ':1: "a" expects nothing'),
        ("- name: a\n  expect:\n    codex:\n", "write [] for none"),
        ("- expect: {codex: []}\n", 'has no "name"'),
        ("name: a\n", ":1: a scenario file is a list"),
        ("", ":1: a scenario file is a list"),
        ("- name: a\n\tcwd: x\n", ":2: cannot read the YAML"),
        (GOOD.replace("notes.txt", "../../../x"), ':7: "../../../x" leaves the world'),
        (GOOD + "  symlinks: {a: /../etc}\n", ':13: "/../etc" leaves the world'),
        (GOOD + "  env: {A: {{home}}}\n", "A must be text; quote it"),
        (GOOD.encode("utf-16"), ":1: the file is not UTF-8"),
        ("[" * 5000, "limit of 100 levels"),
        ("#" * (4 * 2**20 + 1), "limit of 4 MiB"),
        (
            "- &a0 [x, x]\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "limit of 250,000",
        ),
    ],
    ids=lambda value: "" if len(value) > 70 else None,
)
def test_a_mistake_is_refused_with_its_line(repo, text, message):
    repo.file("a.skills.yaml", text)
    outcome = repo.pytest()
    assert outcome.status == pytest.ExitCode.INTERRUPTED
    assert message in outcome.output
    assert "Traceback" not in outcome.output


def test_a_world_that_cannot_be_built_fails_with_its_line(repo):
    repo.file("a.skills.yaml", GOOD.replace("notes.txt", ".agents"))
    assert 'a.skills.yaml:2: ".agents" cannot be written' in repo.pytest().output


@pytest.mark.parametrize(
    "saved", ["\ufeff" + GOOD, GOOD.replace("\n", "\r\n"), f"\n\n---\n{GOOD}\n\n", GOOD.rstrip()]
)
def test_as_people_save_it(repo, saved):
    repo.file("a.skills.yaml", saved)
    assert "2 passed" in repo.pytest().output


def test_scalars_keep_their_spelling(repo):
    skills = "[{at: .agents/skills/a, name: no}, {at: .agents/skills/b, name: 1.10}]"
    repo.file("a.skills.yaml", f"- name: 010\n  skills: {skills}\n  expect: {{codex: [no, 1.10]}}")
    assert "::010[codex] PASSED" in repo.pytest("-v").output


def alterations(entries):
    yield [*entries, "never-written"]
    for index, entry in list(enumerate(entries))[:: max(1, len(entries) - 1)]:
        rest = entries[:index] + entries[index + 1 :]
        yield rest
        yield [*rest, {next(iter(entry)) if isinstance(entry, dict) else entry: "some/where"}]


@pytest.mark.parametrize("file", CONFORMANCE, ids=lambda file: file.name)
def test_every_altered_expectation_fails(file, tmp_path):
    from pytest_skills.scenarios import run

    originals = yaml.load(file.read_bytes(), yaml.CSafeLoader)
    scenarios = load(file.read_text("utf-8"), file.name, Registry())
    for number, (original, scenario) in enumerate(zip(originals, scenarios, strict=True)):
        world = None
        for index, (client, case) in enumerate(scenario.cases.items()):
            if world is None or scenario.install:
                world = run.build(scenario, tmp_path / f"{number}-{index}")
                run.install_for(case.client, scenario, world)
            found = run.scan_in(scenario, world, case.client)
            for key in case.lists:
                for entries in alterations(original[key][client]):
                    altered = {"name": "a", "project": scenario.project, key: {client: entries}}
                    (loaded,) = load(json.dumps([altered], ensure_ascii=False), "a", Registry())
                    assert run.failures(loaded, loaded.cases[client], found), (
                        scenario.name,
                        entries,
                    )


@pytest.mark.parametrize("file", CONFORMANCE, ids=lambda file: file.name)
def test_the_schema_accepts_real_files(file):
    text = re.sub(r"!!binary\b", "", file.read_text("utf-8"))
    jsonschema.validate(yaml.load(text, yaml.CSafeLoader), SCHEMA)


def test_the_schema_knows_what_the_loader_knows():
    properties = SCHEMA["definitions"]["scenario"]["properties"]
    assert set(properties) == set(KEYS)
    assert properties["expect_why"]["additionalProperties"]["additionalProperties"]["enum"] == [
        *VERDICT_CODES
    ]
    misspelled = copy.deepcopy(yaml.safe_load(GOOD))
    misspelled[0]["skils"] = []
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(misspelled, SCHEMA)


words = st.sampled_from(
    [*KEYS, "at", "<<", "codex", "codex@1", "found", "..", "~", "", "\0", "a/b"]
)
values = st.recursive(
    words | st.none() | st.binary(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
)
scraps = st.sampled_from(
    ["", "\t", "\r", "- ", ": ", "&a ", "*a", "!!binary ", "[", "{", "'", "\0", "<<: "]
)


@given(st.dictionaries(words, values, max_size=3), st.integers(0, 200), scraps)
def test_the_loader_gives_scenarios_or_a_located_error(keys, position, scrap):
    text = yaml.safe_dump([{"name": "a", "expect": {"codex": []}, **keys}])
    for variant in (text, text[:position] + scrap + text[position:]):
        with suppress(ScenarioError):
            assert all(scenario.cases for scenario in load(variant, "a", Registry()))
