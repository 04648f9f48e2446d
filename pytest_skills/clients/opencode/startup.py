"""What stops OpenCode from starting, and what leaves its skills in doubt once it has."""

from typing import Any

from pytest_skills.base.paths import within
from pytest_skills.base.problem import Rejected
from pytest_skills.clients.opencode import schema
from pytest_skills.clients.opencode.config import App
from pytest_skills.clients.shapes import Misfit
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import dig, items

_STOPS = "which stops the client from starting"
_ADDS = "code, which may add folders of skills or change permissions"


def refuse_invalid(app: App) -> None:
    for source, path in app.missing_files:
        _refuse_missing(app, source, path)
    for source, layer in app.config.each:
        if source.file == app.legacy_file:
            continue
        if key := schema.next_permissions(layer):
            cause = f'{source} has "permissions", {_STOPS}'
            raise source.at(*key).rejection(cause, 'write the rules under "permission"')
        if misfit := schema.CONFIG.misfit(layer):
            raise _wrong_type(source.at(*misfit.key), layer, misfit)
    for defined in app.definitions:
        # An invalid mode is only passed over.
        shape = {"agent": schema.AGENT, "command": schema.COMMAND}.get(defined.kind)
        if shape and (misfit := shape.misfit(defined.values)):
            raise _wrong_type(defined.at(*misfit.key), defined.values, misfit)


def _wrong_type(setting: Setting, values: dict[str, Any], misfit: Misfit) -> Rejected:
    key = ".".join(map(str, misfit.key))
    state = "has no value" if dig(values, *misfit.key) is None else "has an invalid value"
    cause = f'"{key}" in {setting} {state}, {_STOPS}'
    return setting.rejection(cause, f'make "{key}" {misfit.expected}')


def _refuse_missing(app: App, source: Setting, path: str) -> None:
    scan, place = app.scan, app.scan.place
    absent = f"includes {scan.show(path)}, which cannot be read"
    is_personal = within(source.file, place.project) and not within(path, place.project)
    if is_personal and not place.is_real_home:
        # Such as a key that each user keeps in their own home.
        scan.caveat(source.file, f"{absent} here, and without which the client does not start")
    else:
        raise source.rejection(
            f"{source} {absent}, {_STOPS}", "remove that {file:}, or add the file"
        )


def plugin_files(app: App) -> dict[str, str]:
    """Each file that is a plugin or names one, with the rest of the sentence "it ..."."""
    if app.env("PURE").lower() in ("1", "true"):
        return {}
    files = {
        source.file: f"names a plugin: {_ADDS}"
        for source, layer in app.config.each
        if items(layer.get("plugin"))
    }
    for folder in (f"{own}/{name}" for own in app.folders for name in ("plugin", "plugins")):
        for name in app.scan.disk.listing(folder):
            if name.endswith((".ts", ".js")):
                files[f"{folder}/{name}"] = f"is a plugin: {_ADDS}"
    return files
