"""Run `npx skills add` against a fresh clone, served on loopback in the private namespace."""

import shutil
from dataclasses import replace
from pathlib import Path

from pytest_skills.base.paths import posix
from pytest_skills.discovery.disk import Disk
from pytest_skills.installers.web_index.index import read_indexes
from pytest_skills.installers.web_index.site import host_of, own_hosts, served_file
from pytest_skills.real.installer import Job, NeedsNetwork, Step
from pytest_skills.real.installers import skills_add

# Nothing else listens in a new network namespace.
_PORT = "8417"


def _steps(job: Job) -> list[Step]:
    request, disk = job.request, Disk(posix(job.checkout))
    site = posix(job.checkout / request.path)
    for index in read_indexes(disk, site, str):
        for entry in () if index.problem else index.entries:
            if not entry.why_invalid() and served_file(disk, entry) is None:
                host = host_of(entry)
                raise NeedsNetwork(f"the web index was not really installed, as it leads to {host}")
    server = shutil.copy(Path(__file__).parents[1] / "web_host.mjs", job.host.folder)
    hosts = ",".join(sorted(own_hosts(disk, site)))
    agents = ("--agent", *job.agents) if request.agents else ()
    skills = ("--skill", *request.skills) if request.skills else ()
    arguments = ("add", f"http://127.0.0.1:{_PORT}", "--yes", *job.flags, *agents, *skills)
    return [Step(arguments, under=("node", str(server), _PORT, job.source, request.path, hosts))]


INSTALLER = replace(skills_add.INSTALLER, steps=_steps, clones=False)
