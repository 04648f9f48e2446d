"""What fixtures, scenario items and check items all need from pytest."""

from __future__ import annotations

import functools
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_skills.base.text import printable
from pytest_skills.clients.registry import Registry

if TYPE_CHECKING:
    from pytest_skills.base.errors import SkillsError
    from pytest_skills.discovery.client import Client
    from pytest_skills.discovery.install import Install, InstallRequest
    from pytest_skills.discovery.place import Place
    from pytest_skills.discovery.result import Discovery
    from pytest_skills.discovery.scan import Scan
    from pytest_skills.world.skill_world import SkillWorld
    from pytest_skills.world.world import InstallReally

WORLD_USER = pytest.StashKey[pytest.Item]()
NEWS_ATTRIBUTE = "skills_news"
REAL_CLIENTS_ID = ".::real-clients"
_NOT_ASKED = "the model's list was simulated only"
_OWN_FOLDER = pytest.StashKey[Path]()
_NEWS = pytest.StashKey[list[tuple[str, Any]]]()


def registry(config: pytest.Config) -> Registry:
    return Registry(client for found in config.hook.pytest_skills_clients() for client in found)


def own_folder(config: pytest.Config) -> Path:
    """This process's temporary folder, which pytest keeps for a few runs."""
    factory: pytest.TempPathFactory | None = getattr(config, "_tmp_path_factory", None)
    if factory is not None:
        return factory.getbasetemp()
    if _OWN_FOLDER not in config.stash:  # Under -p no:tmpdir.
        folder = tempfile.TemporaryDirectory(prefix="pytest-skills-", ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        config.stash[_OWN_FOLDER] = Path(folder.name).resolve()
    return config.stash[_OWN_FOLDER]


def new_folder(config: pytest.Config) -> Path:
    # Not `mktemp`, whose numbering lists every earlier folder.
    return Path(tempfile.mkdtemp(prefix="skills-", dir=own_folder(config)))


def shared_folder(config: pytest.Config) -> Path:
    """The run's temporary folder. A worker that was not given a part of it has its own."""
    own = own_folder(config)
    is_part = hasattr(config, "workerinput") and own.name.startswith("popen-")
    return (own.parent if is_part else own) / "skills-builds"


def new_world(item: pytest.Item) -> SkillWorld:
    from pytest_skills.world.skill_world import SkillWorld

    config = item.config
    config.stash[WORLD_USER] = item
    verify = functools.partial(_verify, item) if config.option.skills_real else None
    return SkillWorld(
        new_folder(config),
        registry(config),
        verify=verify,
        rootdir=config.rootpath,
        install_really=real_installs(item, _raise) if config.option.skills_real else None,
    )


def _verify(item: pytest.Item, found: Discovery) -> None:
    """Confirm the listing now, and the model's list when the test first reads it."""
    __tracebackhide__ = True
    from pytest_skills.discovery.result import before_model_view, scan_of
    from pytest_skills.real.compare_offers import is_current

    scan = scan_of(found)

    @functools.cache
    def verify_offers() -> None:
        __tracebackhide__ = True
        if is_current(scan):
            ask_real_model(item, scan)
        else:
            tell(item, "note", f"{_NOT_ASKED}: the world changed before the test read it")

    ask_real(item, scan)
    before_model_view(found, verify_offers)


def real_installs(
    item: pytest.Item, disagree: Callable[[SkillsError], None], client: Client | None = None
) -> InstallReally:
    """For one world. `disagree` is told when other files arrive than were simulated."""
    from pytest_skills.real.ask import NeedsNamespaces
    from pytest_skills.real.compare_install import RealInstalls

    installs = RealInstalls(client)

    def install(route: str, request: InstallRequest, folder: str, place: Place) -> Install | None:
        __tracebackhide__ = True
        try:
            simulated = installs(route, request, folder, place)
        except NeedsNamespaces as needed:
            pytest.skip(str(needed))
        if simulated is None:
            tell(item, "simulated", route)
            return None
        tell(item, "installed", route)
        if installs.compared[-1].differences:
            disagree(installs.compared[-1].disagreement())
        return simulated

    return install


def _raise(error: SkillsError) -> None:
    __tracebackhide__ = True
    raise error


def ask_real(item: pytest.Item, scan: Scan, how: Callable[[Scan], Any] | None = None) -> Any:
    """Confirm `scan` with the real program, or ask it `how`; None if it cannot be asked."""
    __tracebackhide__ = True
    from pytest_skills.real.ask import NeedsNamespaces, namespaces_missing
    from pytest_skills.real.compare import can_ask, confirm

    client = scan.client
    if not can_ask(client):
        tell(item, "simulated", str(client))
        return None
    if reason := namespaces_missing():
        tell(
            item,
            "note",
            f"real clients run with the network and without the world's /etc: {reason}",
        )
    try:
        answer = (how or confirm)(scan)
    except NeedsNamespaces as needed:
        pytest.skip(str(needed))
    tell(item, "asked", f"{client.name}@{client.version}")
    return answer


def ask_real_model(item: pytest.Item, scan: Scan, how: Callable[[Scan], Any] | None = None) -> Any:
    """As `ask_real`, for the list that the program sends its model."""
    __tracebackhide__ = True
    from pytest_skills.real.ask import namespaces_missing
    from pytest_skills.real.compare_offers import can_ask_model, confirm_offers

    client = scan.client
    if not can_ask_model(client):
        tell(item, "note", f"{_NOT_ASKED}: {client} cannot be asked for it")
        return None
    if reason := namespaces_missing():
        tell(item, "note", f"{_NOT_ASKED}: it needs Linux namespaces, but {reason}")
        return None
    answer = (how or confirm_offers)(scan)
    tell(item, "sent", f"{client.name}@{client.version}")
    return answer


def tell(item: pytest.Item, kind: str, news: Any) -> None:
    """Send plain data to the controller, in the item's next report."""
    item.stash.setdefault(_NEWS, []).append((kind, news))


def take_news(item: pytest.Item) -> list[tuple[str, Any]]:
    news = item.stash.get(_NEWS, [])
    item.stash[_NEWS] = []
    return news


def news_in(report: pytest.TestReport) -> list[tuple[str, Any]]:
    news = getattr(report, NEWS_ATTRIBUTE, None)
    return json.loads(news) if news else []


def node_name(text: str) -> str:
    return printable(text).replace("::", ":\\:")
