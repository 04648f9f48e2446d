"""Tell which scripts a publish runs that a pack does not, and the environment to run them in."""

import os
import re

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.npm.packers import scripts_switch, used_packer
from pytest_skills.artifacts.npm.release_tools import published_folder, release_tool

# It is set for a publish script, so that a check which the script starts does not start it again.
_NESTED = "PYTEST_SKILLS_IN_PUBLISH_SCRIPT"
_CREDENTIALS = (
    *("NPM_TOKEN", "NODE_AUTH_TOKEN", "NPM_CONFIG_TOKEN", "YARN_NPM_AUTH_TOKEN"),
    *("YARN_AUTH_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_URL"),
)
_BEFORE_PREPACK = {
    "npm": ("prepublishOnly",),
    "bun": ("prepublishOnly",),
    "pnpm": ("prepublishOnly", "prepublish"),
    "Lerna": ("prepublish", "prepare", "prepublishOnly"),
    "Yarn 1": ("prepublish", "prepare", "prepublishOnly"),
    "Yarn 2 and later": ("prepublish",),
    # `yarn pack` leaves out the `prepare` that npm would run.
    "npm, in a Yarn project": ("prepublishOnly", "prepare"),
}
_NPM_PUBLISH = re.compile(r"(?<!yarn )(?<![\w-])npm publish\b|JS-DevTools/npm-publish")


def publish_scripts(package: Package, is_yarn_berry: bool) -> tuple[str, ...]:
    """Return the package's scripts that its publisher runs before `prepack`, in their order."""
    published = published_folder(package)
    # These two give npm the folder, so only the scripts of that folder's manifest run.
    if published and published.publisher in ("Changesets", "semantic-release"):
        return ()
    manifest = manifests.read(package.manifest)
    names = _BEFORE_PREPACK[_publisher(package, is_yarn_berry)] if are_run(package) else ()
    return tuple(name for name in names if manifest.string("scripts", name))


def are_run(package: Package) -> bool:
    """Return whether publish scripts are to be run at all."""
    return not (os.environ.get(_NESTED) or scripts_switch(package))


def environment() -> dict[str, str]:
    """Return the variables that make a script's own `npm publish` a dry run without a token."""
    emptied = {name: "" for name in _CREDENTIALS if name in os.environ}
    return {**emptied, "npm_config_dry_run": "true", _NESTED: "1"}


def _publisher(package: Package, is_yarn_berry: bool) -> str:
    packer, tool = used_packer(package).name, release_tool(package)
    if tool == "Lerna":
        return tool
    if packer != "yarn":
        return "npm" if tool == "semantic-release" else packer
    if tool or _calls_npm_publish(package):
        return "npm, in a Yarn project"
    return "Yarn 2 and later" if is_yarn_berry else "Yarn 1"


def _calls_npm_publish(package: Package) -> bool:
    workflows = (package.workspace / ".github" / "workflows").glob("*.y*ml")
    files = [package.manifest, package.workspace / "package.json", *workflows]
    return any(_NPM_PUBLISH.search(manifests.read(file).text) for file in files)
