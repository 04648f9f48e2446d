import os

import pytest
from artifact_trees import run

PACKERS = {
    "bun@1": "bun@1.5.0",
    "corepack": "corepack@0.36.0",
    "pnpm@10": "pnpm@10.34.10",
    "pnpm@12": "pnpm@12.26.0",
    "yarn@1": "yarn@1.22.22",
    "yarn@4": "@yarnpkg/cli-dist@4.18.1",
}


@pytest.fixture(scope="session")
def installed_packers():
    return {}


@pytest.fixture
def use_packer(installed_packers, tmp_path_factory, monkeypatch):
    """Put a packer first on PATH, and return the package.json fields that declare it."""

    def use(packer):
        if packer == "npm":
            return {}
        if packer not in installed_packers:
            folder = tmp_path_factory.mktemp("packer")
            options = ("--no-audit", "--no-fund", f"--prefix={folder}")
            run("npm", "install", *options, PACKERS[packer], cwd=folder)
            installed_packers[packer] = folder / "node_modules" / ".bin"
        monkeypatch.setenv("PATH", str(installed_packers[packer]), prepend=os.pathsep)
        name, version = packer.partition("@")[0], PACKERS[packer].rpartition("@")[2]
        return {"packageManager": f"{name}@{version}"}

    return use
