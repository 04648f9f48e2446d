"""Advice that is followed to the letter brings the lost file, and lets no private file out."""

import json

import pytest
from artifact_trees import Link, apply, git, package_json, pyproject, repository, skill, write

from pytest_skills.artifacts.explain import why_missing
from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.pack import pack

SKILLS = "src/widget/.agents/skills"
CASES = []


def case(name, tree, folder, lost="SKILL.md", by_hand=None, packer="npm"):
    """A file with "secret" in its path must stay in. `by_hand` is advice, and its result."""
    marks = [] if packer in ("npm", "hatchling") else [pytest.mark.packers]
    CASES.append(pytest.param(tree, folder, lost, by_hand, id=name, marks=marks))


def with_secrets(skills, ignored=""):
    return {
        **skill(f"{skills}/runbook"),
        f"{skills}/runbook/secret.pem": "",
        f"{skills}/runbook/scripts/secret.pem": "",
        f"{skills}/runbook/cache/secret.md": "",
        **skill(f"{skills}/private/secret"),
        ".gitignore": f"*.pem\ncache/\n/{skills}/private/\n{ignored}\n",
    }


def npm(name, tree, *rest, ignored="", skills="skills", **fields):
    files = {"package.json": package_json(**fields), **with_secrets(skills, ignored), **tree}
    case(f"npm-{name}", files, f"{skills}/runbook", *rest)


def python(backend, name, settings, tree, *rest, ignored="", skills=SKILLS):
    files = {"pyproject.toml": pyproject(backend, settings), "src/widget/__init__.py": ""}
    files |= with_secrets(skills, ignored) | tree
    case(f"{backend}-{name}", files, f"{skills}/runbook", *rest, packer=backend)


SCRIPT, GUIDE = "scripts/fix.sh", "references/guide.md"
ELSEWHERE = {"notebooks/scripts/secret.csv": ""}
HATCH = "[tool.hatch.build"

npm("files", {}, files=["dist"])
npm("part-of-the-skill", {}, SCRIPT, files=["skills/runbook/SKILL.md"])
npm("negated-kind", {}, GUIDE, files=["skills/runbook", "!**/[gs][ue]*.md"])
npm("allow-list", {".npmignore": "**/*\n!cli.js\n", "notes/secret.md": ""})
npm("allow-list-of-one-star", {".npmignore": "*\n!cli.js\n", "notes/secret.md": ""})
npm("npmignored-skills", {".npmignore": "skills\n", "docs/skills/secret.md": ""})
npm("npmignored-kind", {".npmignore": "*.md\n", "docs/secret.md": ""})
npm("npmignored-folder", {".npmignore": "scripts\n", **ELSEWHERE}, SCRIPT)
npm("shared-folder", {".npmignore": "/.agents\n", ".agents/secret": ""}, skills=".agents/skills")
npm("gitignored-skills", {"skills/runbook/secret.txt": ""}, ignored="skills/")
npm("gitignored-folder", ELSEWHERE, SCRIPT, ignored="scripts/")
npm(
    "inner-ignore-file",
    {"skills/.gitignore": "*.md\n!SKILL.md\n*.pem\nprivate\n", "skills/secret.md": ""},
    GUIDE,
    files=["skills"],
)
npm(
    "negated-folder",
    {},
    SCRIPT,
    (
        'with "!skills/private/secret/scripts/**", "!skills/runbook/scripts/secret.pem" in "files"',
        {
            "package.json": package_json(
                files=["skills/runbook", "!skills/runbook/scripts/secret.pem"]
            )
        },
    ),
    files=["skills/runbook", "!**/scripts"],
)

for backend in ("hatchling", "poetry-core"):
    python(backend, "gitignored-folder", "", ELSEWHERE, SCRIPT, ignored="scripts/")
    python(backend, "gitignored-skills", "", {"src/widget/.agents/secret": ""}, ignored=".agents")
python("hatchling", "force-include", "", {}, skills="skills")
python("hatchling", "excluded-kind", f'{HATCH}]\nexclude = ["*.md"]', {})
python("hatchling", "include", f'{HATCH}.targets.sdist]\ninclude = ["*.py"]', {})
python(
    "hatchling",
    "only-include",
    f'{HATCH}.targets.sdist]\nonly-include = ["src/widget/__init__.py"]',
    {},
)
python("hatchling", "only-packages", f"{HATCH}]\nonly-packages = true", {})
python(
    "hatchling",
    "artifacts-of-each-target",
    f'{HATCH}.targets.wheel]\nartifacts = [".agents"]\n'
    f'{HATCH}.targets.sdist]\nartifacts = ["*.so"]',
    {},
    ignored=".agents",
)
python(
    "poetry-core",
    "sdist-only",
    f'[tool.poetry]\ninclude = ["{SKILLS}/**/*"]',
    {"poetry.lock": ""},
    ignored=".agents",
)
python("setuptools", "package-data", "", {})
python("setuptools", "pruned", "", {"MANIFEST.in": f"graft src\nprune {SKILLS}\n"})
python(
    "setuptools",
    "manifest-switched-off",
    "[tool.setuptools]\ninclude-package-data = false",
    {"MANIFEST.in": "graft src\n"},
)
KEPT_OUT = [
    f"{SKILLS}/{path}"
    for path in (
        "private/**",
        "runbook/cache/**",
        "runbook/scripts/secret.pem",
        "runbook/secret.pem",
    )
]
for backend, setting in {
    "flit-core": "[tool.flit.sdist]\nexclude",
    "pdm-backend": "[tool.pdm.build]\nexcludes",
    "uv_build": "[tool.uv.build-backend]\nsource-exclude",
}.items():
    advice = f'replace "{SKILLS}" with {json.dumps(KEPT_OUT)[1:-1]} in'
    fixed = {"pyproject.toml": pyproject(backend, f"{setting} = {json.dumps(KEPT_OUT)}")}
    python(backend, "excluded", f'{setting} = ["{SKILLS}"]', {}, "SKILL.md", (advice, fixed))


def published(root, out):
    [package] = find_packages(root)
    built = pack(package, out)
    files = {f"{each.kind}:{name}" for each in built[:2] if each for name in each.files}
    files |= {f"git:{name}" for name in git(root, "ls-files", "-co", "--exclude-standard").split()}
    return package, built, {name for name in files if "secret" in name}


def has(built, name):
    return any(file.endswith(f"/runbook/{name}") for file in built.artifact.files)


@pytest.mark.parametrize(("tree", "folder", "lost", "by_hand"), CASES)
def test_advice_brings_the_file_and_no_secret(tmp_path, tree, folder, lost, by_hand):
    root = repository(tmp_path / "project", tree)
    package, built, before = published(root, tmp_path / "before")
    assert not has(built, lost)
    needed = [str(root / folder / name) for name in (SCRIPT, GUIDE)]
    problem = why_missing(package, root / folder / lost, built, needed=needed)
    if by_hand:
        assert by_hand[0] in problem.fix
        write(root, by_hand[1])
    for edit in problem.edits:
        value = list(vars(edit).values())[-1]
        assert (value["path"] if isinstance(value, dict) else value) in problem.fix
        apply(edit)
    _, built, after = published(root, tmp_path / "after")
    assert has(built, lost), problem.fix
    assert lost != "SKILL.md" or (has(built, GUIDE) and has(built, SCRIPT)), problem.fix
    assert after <= before, problem.fix


def advice_on(tmp_path, tree):
    root = repository(tmp_path / "project", tree)
    package, built, _ = published(root, tmp_path / "out")
    return why_missing(package, root / "skills/runbook/SKILL.md", built)


def test_a_move_leaves_private_files_behind(tmp_path):
    tree = {"pyproject.toml": pyproject(), "src/widget/__init__.py": "", **with_secrets("skills")}
    assert (
        f"move skills/runbook to {SKILLS}/runbook, leaving out what git ignores there "
        "(skills/runbook/cache/secret.md, skills/runbook/scripts/secret.pem, "
        "skills/runbook/secret.pem)"
    ) in advice_on(tmp_path, tree).fix


def test_a_copy_in_place_of_a_link_leaves_private_files_behind(tmp_path):
    tree = {"package.json": package_json(files=["skills"]), **with_secrets("shared")}
    problem = advice_on(tmp_path, tree | {"skills/runbook": Link("../shared/runbook")})
    assert "leaving out what git ignores there (skills/runbook/cache/secret.md," in problem.fix
