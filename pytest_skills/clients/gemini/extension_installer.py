"""`gemini extensions install`, which copies the whole repository, links as they are."""

import json

from pytest_skills.base.errors import unknown
from pytest_skills.base.paths import within
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.gemini.extension_policy import git_ban
from pytest_skills.clients.gemini.extensions import INSTALL_RECORD, SWITCHES
from pytest_skills.clients.gemini.manifest import MANIFEST, check_for_install, read_manifest
from pytest_skills.clients.gemini.settings import read_settings
from pytest_skills.discovery.file_tree import Folder, Symlink, walk
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import json_object


def run(install: Install) -> None:
    """A subfolder is taken as a repository of its own, since no git address can name one."""
    settings, home, _ = read_settings(install)
    if ban := git_ban(settings):
        install.refuse(ban)
        return
    tree = install.disk.follow(install.start)
    if not isinstance(tree, Folder):
        cause = f'the repository has no folder "{install.request.path}"'
        install.unmet.append(Problem("not-installed", cause, f"name the one with {MANIFEST}"))
        install.refuse(install.unmet[-1])
        return
    top = install.disk.resolve(install.start)
    manifest = Setting(install, f"{top}/{MANIFEST}")
    fields = read_manifest(manifest)
    check_for_install(manifest, fields)
    name = fields["name"]
    for wanted in install.request.plugins:
        if wanted != name:
            cause = unknown("extension", wanted, [name])
            install.unmet.append(Problem("not-installed", cause, f'name "{name}" instead'))
    store = f"{home}/.gemini/extensions"
    installed = install.disk.subfolders(store)
    names = (json_object(install, f"{folder}/{MANIFEST}").get("name") for folder in installed)
    if name in names or install.disk.exists(f"{store}/{name}"):
        cause = f'an extension called "{name}" is installed already'
        raise Rejected("not-installed", cause, f"run: gemini extensions uninstall {name}")
    install.put(f"{store}/{name}", tree)
    install.write(f"{store}/{name}/{INSTALL_RECORD}", {"source": install.clone, "type": "git"})
    switches = json_object(install, f"{store}/{SWITCHES}")
    switches = {**switches, name: {"overrides": [f"/{home.strip('/')}/*"]}}
    install.write(f"{store}/{SWITCHES}", json.dumps(switches, indent=2))
    _note_what_lies_outside(install, top, tree)


def _note_what_lies_outside(install: Install, top: str, tree: Folder) -> None:
    if top != install.clone:
        cause = f"it is outside {install.show(top)}, the extension's folder"
        fix = f"move it into {install.show(f'{top}/skills')}"
        install.leave_out(install.clone, Problem("outside-search-path", cause, fix))
    for path, node in walk(tree, top):
        if isinstance(node, Symlink) and not within(install.disk.link_target(path), top):
            cause = f"{install.show(path)} is a link that leads out of the extension"
            fix = "replace the link with a copy of what it leads to"
            install.leave_out(path, Problem("broken-link", cause, fix, at=Location(path)))
