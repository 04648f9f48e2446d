"""Why a skill is passed over: chiefly samples, dependencies and build output."""

import re

IN_SAMPLES = "in a tests, fixtures, examples or template folder"
IN_DEPENDENCY = "in a dependency or virtual environment"
GENERATED = "in build output"
EXEMPT = "exempted by skills_ignore"
NOT_GIVEN = "in a package whose artifact was not given"
NOT_CHECKED_OUT = "behind a link to a folder that is not checked out"
# How to include a skill that was passed over for each reason.
REMEDIES = {
    IN_SAMPLES: "give its folder as the path to check",
    IN_DEPENDENCY: "check its package's own source or artifact",
    GENERATED: "give its folder as the path to check",
    EXEMPT: "take it out of skills_ignore",
    NOT_GIVEN: "give that artifact too, or give none",
    NOT_CHECKED_OUT: "check out that folder or submodule",
}

DEPENDENCY_FOLDERS = frozenset(
    {"node_modules", "site-packages", "vendor", "third_party", "third-party"}
)
_SAMPLE_FOLDER = re.compile(
    r"[_.]*(tests?|test[-_]?data|((test|e2e)[-_]?)?fixtures?|examples?|samples?|templates?"
    r"|skill[-_]templates?|template[-_]skill)_*",
    re.IGNORECASE,
)
_BUILD_OUTPUT = re.compile(r"(^|/)(build/(lib|bdist)[^/]*|\.pdm-build|\.[^/]+/worktrees)/")


def why_passed_over(relative: str) -> str | None:
    """Why a path is for nobody, if it is.

    Only the folders above any skills folder tell: `skills/examples` is a real skill.
    """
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
