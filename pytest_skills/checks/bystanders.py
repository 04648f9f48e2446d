"""Skills that are for nobody: samples, dependencies and build output."""

import re

IN_SAMPLES = "in a tests, fixtures, examples or template folder"
IN_DEPENDENCY = "in a dependency or virtual environment"
GENERATED = "in build output"

DEPENDENCY_FOLDERS = frozenset(
    {"node_modules", "site-packages", "vendor", "third_party", "third-party"}
)
_SAMPLE_FOLDER = re.compile(
    r"[_.]*(tests?|test[-_]?data|((test|e2e)[-_]?)?fixtures?|examples?|samples?|templates?)_*",
    re.IGNORECASE,
)
_BUILD_OUTPUT = re.compile(r"(^|/)(build/(lib|bdist)[^/]*|\.pdm-build|\.claude/worktrees)/")


def why_other(relative: str) -> str | None:
    """Only the folders above any skills folder tell: `skills/examples` is a real skill."""
    steps = relative.split("/")
    above = steps[: steps.index("skills")] if "skills" in steps else steps
    if "node_modules" in steps or not DEPENDENCY_FOLDERS.isdisjoint(above):
        return IN_DEPENDENCY
    if any(map(_SAMPLE_FOLDER.fullmatch, above)):
        return IN_SAMPLES
    return GENERATED if _BUILD_OUTPUT.search(relative) else None


def is_material(inside_skill: str) -> bool:
    """Whether a skill at this path inside another is only that one's sample or template."""
    steps = inside_skill.split("/")
    return "assets" in steps or any(map(_SAMPLE_FOLDER.fullmatch, steps))
