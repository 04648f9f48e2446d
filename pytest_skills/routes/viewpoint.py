"""Starting a simulated client as one user would, with that user's home and flags."""

import os

from pytest_skills.base.paths import posix
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.repository.repository import Repository
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.settings.options import Viewpoint


def scan_from(
    viewpoint: Viewpoint, repository: Repository, client: Client, cwd: str, model: str | None
) -> Scan:
    stage = MemoryStage(repository.disk, viewpoint.start)
    place = stage.place._replace(
        cwd=cwd, env=viewpoint.env, add_dirs=viewpoint.add_dirs, model=model
    )
    moved = (viewpoint.env[name] for name in client.variables if viewpoint.env.get(name))
    roots = [*viewpoint.add_dirs, *(posix(os.path.realpath(folder)) for folder in moved)]
    if viewpoint.home:
        place = place._replace(home=viewpoint.home, is_real_home=True)
        roots.append(viewpoint.home)
    disk = stage.disk
    for root in roots:
        disk = disk.widened(root)
    return Scan.run(client, place, disk)
