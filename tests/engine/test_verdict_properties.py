"""Verdicts follow from what each delivery brings, and from no name, word or other delivery."""

import json
import random
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from on_windows import expects_git

from pytest_skills import check

NEUTRAL = ("alder", "birch", "cedar", "damson", "elder", "fir", "hazel", "larch", "maple", "oak")
# Each suggests that its author may not mean to ship it. None is the name of a sample folder.
SUGGESTIVE = (
    *("misc", "drafts", "deprecated", "internal", "wip", "experimental", "archive", "private"),
    *("in-progress", "legacy", "personal", "review", "example-kit", "sample-kit", "kit-template"),
)
# Where a skill may lie. The words in braces are folders that get a name.
PLACES = (
    "skills/{skill}",
    "skills/{group}/{skill}",
    "skills/{group}/{team}/{topic}/{skill}",
    "skills/{first}/{skill}",
    "{group}/{team}/{skill}",
    "plugins/{plugin}/skills/{skill}",
    "plugins/{plugin}/skills/{group}/{skill}",
    ".claude/skills/{skill}",
    ".claude/skills/{group}/{skill}",
)
FOLDERS = ("group", "team", "topic", "plugin", "kit")
WHOLE_COMMANDS = ("command", "deep command", "gh command")
# Packing takes a second, so only the last test does it.
QUICK = (
    *(*WHOLE_COMMANDS, "named command", "client's folder"),
    *("claude plugin", "inner plugin", "catalog", "codex plugin"),
)
# The remote shows that the commands name this repository. Writing it is quicker than running git.
EMPTY_CLONE = {
    ".git/HEAD": "ref: refs/heads/main\n",
    ".git/config": '[remote "origin"]\n\turl = https://github.com/acme/kit.git\n',
    ".git/objects/.keep": "",
    ".git/refs/.keep": "",
}


@dataclass(frozen=True)
class Layout:
    """A repository, apart from its names and prose. Its first skill is skills/FIRST."""

    places: tuple[str, ...]
    deliveries: tuple[str, ...]
    names: tuple[str, ...] = NEUTRAL
    prose: str = "Do it."

    @property
    def words(self):
        return dict(zip((*FOLDERS, "first"), self.names, strict=False))

    @property
    def folders(self):
        names = self.names[len(FOLDERS) :]
        pairs = zip(self.places, names, strict=False)
        return [place.format(skill=name, **self.words) for place, name in pairs]

    def files(self):
        kit, plugin, first = (self.words[key] for key in ("kit", "plugin", "first"))
        commands = {
            "command": "npx skills add acme/kit",
            "deep command": "npx skills add acme/kit --full-depth",
            "gh command": "gh skill install acme/kit",
            "named command": f"npx skills add acme/kit --skill {first}",
        }
        entries = [{"name": kit, "source": "./"}]
        manifests = {
            "claude plugin": (".claude-plugin/plugin.json", {"name": kit}),
            "inner plugin": (f"plugins/{plugin}/.claude-plugin/plugin.json", {"name": plugin}),
            "catalog": (
                ".claude-plugin/marketplace.json",
                {"name": "shop", "owner": {"name": "Acme"}, "plugins": entries},
            ),
            "codex plugin": (".codex-plugin/plugin.json", {"name": kit, "skills": "./skills/"}),
            "package": (
                "package.json",
                {"name": "widget", "version": "1.0.0", "files": [f"skills/{first}/SKILL.md"]},
            ),
        }
        files = {f"{folder}/SKILL.md": self._skill(folder) for folder in self.folders}
        lines = [commands[name] for name in self.deliveries if name in commands]
        files["README.md"] = "\n".join(["```sh", *lines, "```", ""])
        for name in self.deliveries:
            if name in manifests:
                files[manifests[name][0]] = json.dumps(manifests[name][1])
        if "client's folder" in self.deliveries:
            for folder in self.folders:
                files[f".cursor/skills/{Path(folder).name}/SKILL.md"] = self._skill(folder)
        return files

    def _skill(self, folder):
        return f"---\nname: {Path(folder).name}\ndescription: Does a thing.\n---\n{self.prose}\n"


def random_layout(chance):
    places = (PLACES[0], *chance.choices(PLACES, k=chance.randint(2, 4)))
    return Layout(places, tuple(chance.sample(QUICK, chance.randint(1, 3))))


@pytest.fixture
def checked(tmp_path_factory):
    def run(layout):
        root = tmp_path_factory.mktemp("layout") / "kit"
        for name, text in (EMPTY_CLONE | layout.files()).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return check(root)

    return run


def verdicts(layout, report):
    """Return the exit code, and each finding with its skill's number in place of a name."""
    numbers = {Path(folder).name: number for number, folder in enumerate(layout.folders)}
    findings = {
        (numbers.get(finding.skill), finding.route, finding.client, finding.level, finding.code)
        for finding in report.findings
    }
    return report.exit_code, findings


def losses(report):
    """Return each skill and route that fails. A copy is only assumed, and is no delivery."""
    failures = (finding for finding in report.findings if finding.fails)
    return {(failure.path, failure.route) for failure in failures if failure.route != "copy"}


def may_be_excused(loss, layout, added):
    """Return whether the design lets the added delivery take over this skill, or bring it."""
    path, route = loss
    if added == "client's folder":
        # Only this command searches that folder, and then installs the identical copy.
        return route == "skills-add" and "deep command" in layout.deliveries
    # A command for the whole repository need not bring what is outside skills/ and in a plugin.
    is_of_a_command = route in ("skills-add", "gh-skill")
    return is_of_a_command and added == "inner plugin" and path.startswith("plugins/")


@pytest.mark.parametrize("seed", range(20))
def test_names_and_prose_change_no_verdict(checked, seed):
    chance = random.Random(seed)
    plain = random_layout(chance)
    expected = verdicts(plain, checked(plain))
    renamed = replace(plain, names=tuple(chance.sample(SUGGESTIVE, len(NEUTRAL))))
    assert verdicts(renamed, checked(renamed)) == expected, renamed.files()
    words = " and ".join(NEUTRAL)
    reworded = replace(plain, prose=f"An internal draft, for example. Think of {words} first.")
    assert verdicts(reworded, checked(reworded)) == expected, reworded.files()


@pytest.mark.parametrize("seed", range(20))
def test_another_delivery_hides_no_loss(checked, seed):
    chance = random.Random(seed)
    # Most layouts lose a skill, and one that does not would show nothing.
    while not (before := losses(checked(layout := random_layout(chance)))):
        pass
    for added in chance.sample([name for name in QUICK if name not in layout.deliveries], 2):
        wider = replace(layout, deliveries=(*layout.deliveries, added))
        hidden = before - losses(checked(wider))
        assert all(may_be_excused(loss, layout, added) for loss in hidden), (added, wider.files())


@expects_git
def test_a_package_and_the_other_deliveries_hide_nothing_from_each_other(checked):
    places = (PLACES[0], PLACES[0], PLACES[2])
    others = ("command", "claude plugin", "client's folder")
    packed = losses(checked(Layout(places, ("package",))))
    from_git = losses(checked(Layout(places, others)))
    assert {route for _, route in packed} == {"npm"}
    assert {route for _, route in from_git} == {"skills-add", "claude-plugin"}
    assert packed | from_git <= losses(checked(Layout(places, ("package", *others))))
