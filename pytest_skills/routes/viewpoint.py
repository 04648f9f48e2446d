"""Starting a simulated client as one user would, with that user's home and flags."""

import os
from functools import partial

from pytest_skills.base.paths import posix, within
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.open_disk import OpenDisk
from pytest_skills.discovery.scan import Scan
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.settings.options import Viewpoint


def scan_from(
    viewpoint: Viewpoint, sources: Disk, client: Client, cwd: str, model: str | None
) -> Scan:
    """Return the scan of a client that is started in `cwd`, which lies on the disk `sources`."""
    stage = MemoryStage(sources, viewpoint.start)
    place = stage.place._replace(
        cwd=cwd, env=viewpoint.env, add_dirs=viewpoint.add_dirs, model=model
    )
    moved = (viewpoint.env[name] for name in client.variables if viewpoint.env.get(name))
    roots = [*viewpoint.add_dirs, *(posix(os.path.realpath(folder)) for folder in moved)]
    disk = stage.disk
    for root in roots:
        disk = disk.widened(root)
    if home := viewpoint.home:
        place = place._replace(home=home, is_real_home=True)
        if within(home, viewpoint.start):
            place = place._replace(show_source=partial(_from_home, home))
        disk = OpenDisk(*disk.roots, home, readings=disk.readings)
    return Scan.run(client, place, disk)


def _from_home(home: str, path: str) -> str | None:
    return f"~{path[len(home) :]}" if within(path, home) else None
