import pytest

from pytest_skills.base.paths import posix
from pytest_skills.discovery.place import Place


@pytest.fixture
def place(skill_world):
    """Where `skill_world.discover` starts a client, for tests that need the scan itself."""
    root, home, project = (posix(skill_world.path(each)) for each in ("/", "~", "."))
    return Place(root, home, project, project)
