"""Copy each plugin of a clone to ~/.cursor/plugins/local. Cursor has no command that does so."""

from pytest_skills.base.paths import posix
from pytest_skills.clients.cursor.installer import chosen
from pytest_skills.clients.cursor.plugins import LOCAL_PLUGINS
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.plugins import PluginSources
from pytest_skills.real.installer import Job, RealInstaller, Step

# The SDK is a library, so the program that is run is Node.
_COPY = """
const fs = require("node:fs"), path = require("node:path");
const [from, to] = [process.argv[1], path.join(process.env.HOME, process.argv[2])];
fs.rmSync(to, { recursive: true, force: true });
const filter = (file) => path.basename(file) !== ".git";
fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter });
"""


def _steps(job: Job) -> list[Step]:
    top = posix(job.checkout.resolve())
    plugins = chosen(PluginSources(Disk(top), [], [], str), top, job.request)
    steps = [
        Step(("-e", _COPY, job.source + folder[len(top) :], f"{LOCAL_PLUGINS}/{name}"), plugin=name)
        for name, folder in plugins.items()
    ]
    # A run needs a step, even where there is nothing to copy.
    return steps or [Step(("--version",))]


INSTALLER = RealInstaller("cursor", _steps, installs=(f"~/{LOCAL_PLUGINS}/*",), clones=False)
