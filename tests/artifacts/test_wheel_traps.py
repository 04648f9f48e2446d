"""Each way to lose a skill from a wheel, with each backend that loses it."""

import pytest
from artifact_trees import BACKENDS, Link, pyproject, skill
from packing_traps import Trap, spring

SKILLS = "src/widget/.agents/skills"
RUNBOOK = skill(f"{SKILLS}/runbook")
COMPANION = "file-not-in-artifact"
PACKAGE_DATA = '[tool.setuptools.package-data]\nwidget = [".agents/**/*"]'
ADD_PACKAGE_DATA = 'add widget = [".agents/**/*"] to [tool.setuptools.package-data]'
POETRY_INCLUDE = f'{{ path = "{SKILLS}/**/*", format = ["sdist", "wheel"] }}'

CASES = []


def lost_by(*backends):
    def register(trap):
        for backend in backends:
            marks = [] if backend == "hatchling" else [pytest.mark.packers]
            CASES.append(pytest.param(trap, backend, id=f"{trap.__name__}-{backend}", marks=marks))
        return trap

    return register


def project(backend, settings=""):
    return {"pyproject.toml": pyproject(backend, settings), "src/widget/__init__.py": ""}


@lost_by(*BACKENDS)
def top_level_folder(backend):
    needs_data = backend == "setuptools"
    return Trap(
        project(backend) | skill("skills/runbook"),
        "it is outside src/widget",
        f"move skills to {SKILLS}" + (f", and {ADD_PACKAGE_DATA}" if needs_data else ""),
        {"skills": None} | RUNBOOK | project(backend, PACKAGE_DATA if needs_data else ""),
    )


@lost_by("hatchling")
def top_level_folder_left_in_place(backend):
    mapping, table = '"skills" = "widget/.agents/skills"', "tool.hatch.build.targets.wheel"
    return Trap(
        project(backend) | skill("skills/runbook"),
        "it is outside src/widget",
        f"add {mapping} to [{table}.force-include]",
        project(backend, f"[{table}.force-include]\n{mapping}"),
    )


@lost_by("poetry-core", "pdm-backend")
def top_level_folder_included(backend):
    settings = {
        "poetry-core": '[tool.poetry]\ninclude = [{path = "skills", format = ["sdist", "wheel"]}]',
        "pdm-backend": '[tool.pdm.build]\nincludes = ["src/widget", "skills"]\npackage-dir = "src"',
    }
    return Trap(
        project(backend, settings[backend]) | skill("skills/runbook"),
        "it is installed as skills/runbook/SKILL.md",
        "ship it in PACKAGE/.agents/skills/",
        {"skills": None} | RUNBOOK | project(backend),
        "outside-search-path",
    )


@lost_by("hatchling", "poetry-core")
def gitignored(backend):
    entry, settings = {
        "hatchling": (f'"{SKILLS}/**"', "[tool.hatch.build]\nartifacts = [{}]"),
        "poetry-core": (POETRY_INCLUDE, "[tool.poetry]\ninclude = [{}]"),
    }[backend]
    return Trap(
        project(backend) | RUNBOOK | {".gitignore": f"dist\n{SKILLS}\n"},
        f'.gitignore:2 ignores "{SKILLS}"',
        f"add {entry} to",
        project(backend, settings.format(entry)),
    )


@lost_by("hatchling", "poetry-core")
def gitignored_scripts(backend):
    return Trap(
        project(backend) | RUNBOOK | {".gitignore": "scripts/\n"},
        '.gitignore:1 ignores "scripts/"',
        f'add the line "!/{SKILLS}/runbook/scripts/" at its end',
        {".gitignore": f"scripts/\n!/{SKILLS}/runbook/scripts/\n"},
        COMPANION,
    )


def linked(backend, path, target, code):
    real = {name: text for name, text in RUNBOOK.items() if not name.startswith(path)}
    return Trap(
        project(backend) | skill("shared/runbook") | real | {path: Link(target)},
        f"{path} is a link",
        "with the real files",
        {path: None, "shared": None} | RUNBOOK,
        code,
    )


@lost_by("hatchling", "flit-core", "poetry-core", "pdm-backend", "uv_build")
def linked_folder(backend):
    code = "could-not-check" if backend == "uv_build" else "not-in-artifact"
    return linked(backend, f"{SKILLS}/runbook", "../../../../shared/runbook", code)


@lost_by("flit-core", "poetry-core", "pdm-backend")
def linked_file(backend):
    code = "could-not-check" if backend == "flit-core" else "not-in-artifact"
    target = "../../../../../shared/runbook/SKILL.md"
    return linked(backend, f"{SKILLS}/runbook/SKILL.md", target, code)


@lost_by(*BACKENDS)
def excluded(backend):
    table, key, pattern = {
        "setuptools": ("tool.setuptools.exclude-package-data", "widget", ".agents/*"),
        "hatchling": ("tool.hatch.build.targets.wheel", "exclude", ".agents"),
        "flit-core": ("tool.flit.sdist", "exclude", SKILLS),
        "poetry-core": ("tool.poetry", "exclude", SKILLS),
        "pdm-backend": ("tool.pdm.build", "excludes", SKILLS),
        "uv_build": ("tool.uv.build-backend", "wheel-exclude", ".agents"),
    }[backend]
    return Trap(
        project(backend, f'[{table}]\n{key} = [\n  "{pattern}",\n]\n{PACKAGE_DATA}') | RUNBOOK,
        "pyproject.toml:10" if backend == "setuptools" else f"pyproject.toml:11 [{table}] {key}",
        f'remove "{pattern}"',
        project(backend, PACKAGE_DATA),
    )


@lost_by("hatchling")
def artifacts_for_wheel_only(backend):
    artifacts = 'artifacts = [".agents"]'
    settings = f"[tool.hatch.build.targets.wheel]\n{artifacts}"
    return Trap(
        project(backend, settings) | RUNBOOK | {".gitignore": ".agents\n"},
        "pyproject.toml:10 lists it in artifacts for the wheel only",
        f'add "{SKILLS}/**" to artifacts in [tool.hatch.build]',
        project(backend, f'[tool.hatch.build]\nartifacts = ["{SKILLS}/**"]\n{settings}'),
    )


@lost_by("hatchling")
def sdist_has_only_code(backend):
    table = "[tool.hatch.build.targets.sdist]"
    return Trap(
        project(backend, f'{table}\ninclude = ["*.py"]') | RUNBOOK,
        f'pyproject.toml:10 {table} include is ["*.py"]',
        f'add "{SKILLS}" to include',
        project(backend, f'{table}\ninclude = ["*.py", "{SKILLS}"]'),
    )


@lost_by("poetry-core")
def include_for_sdist_only(backend):
    ignored = {".gitignore": ".agents\n", "poetry.lock": ""}
    return Trap(
        project(backend, f'[tool.poetry]\ninclude = ["{SKILLS}/**/*"]') | RUNBOOK | ignored,
        "pyproject.toml:10 [tool.poetry] includes",
        f"write {POETRY_INCLUDE}",
        project(backend, f"[tool.poetry]\ninclude = [{POETRY_INCLUDE}]"),
    )


def no_package_data(backend, leftovers):
    return Trap(
        project(backend) | RUNBOOK,
        "pyproject.toml names no package data",
        ADD_PACKAGE_DATA,
        project(backend, PACKAGE_DATA),
        leftovers=leftovers,
    )


@lost_by("setuptools")
def data_not_declared(backend):
    return no_package_data(backend, {})


@lost_by("setuptools")
def stale_build_folder(backend):
    return no_package_data(backend, skill("build/lib/widget/.agents/skills/runbook"))


@lost_by("setuptools")
def stale_egg_info(backend):
    return no_package_data(backend, {"src/widget.egg-info/SOURCES.txt": "\n".join(RUNBOOK)})


def poor_glob(backend, glob, code="not-in-artifact"):
    table = "[tool.setuptools.package-data]"
    return Trap(
        project(backend, f'{table}\nwidget = ["{glob}"]') | RUNBOOK,
        "pyproject.toml:10 has the package data",
        f'add ".agents/**/*" to widget in {table}',
        project(backend, f'{table}\nwidget = ["{glob}", ".agents/**/*"]'),
        code,
    )


@lost_by("setuptools")
def everything_skips_dots(backend):
    return poor_glob(backend, "**/*")


@lost_by("setuptools")
def markdown_skips_dots(backend):
    return poor_glob(backend, "**/*.md")


@lost_by("setuptools")
def glob_stops_at_folders(backend):
    return poor_glob(backend, ".agents/skills/*")


@lost_by("setuptools")
def glob_takes_only_skill_files(backend):
    return poor_glob(backend, ".agents/skills/*/SKILL.md", COMPANION)


@lost_by("setuptools")
def manifest_in_switched_off(backend):
    setting = "[tool.setuptools]\ninclude-package-data ="
    return Trap(
        project(backend, f"{setting} false")
        | RUNBOOK
        | {"MANIFEST.in": "graft src/widget/.agents"},
        "pyproject.toml:10 leaves include-package-data off",
        "set include-package-data = true",
        project(backend, f"{setting} true"),
    )


@lost_by("setuptools")
def setup_script_without_data(backend):
    call = "from setuptools import setup\nsetup(name='widget', packages=['widget'], {})\n"
    layout = "package_dir={'': 'src'}"
    data = '"widget": [".agents/**/*"]'
    return Trap(
        {"setup.py": call.format(layout), "src/widget/__init__.py": ""} | RUNBOOK,
        "setup.py names no package data",
        f"add {data} to package_data in setup.py",
        {"setup.py": call.format(f"{layout}, package_data={{{data}}}")},
    )


@pytest.mark.parametrize(("trap", "backend"), CASES)
def test_trap_is_explained_and_its_fix_works(trap, backend, pytester, monkeypatch):
    spring(trap(backend), pytester, monkeypatch)
