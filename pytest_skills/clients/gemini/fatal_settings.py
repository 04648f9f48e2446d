"""The settings whose wrong value stops Gemini CLI from starting."""

from typing import NoReturn

from pytest_skills.base.paths import within
from pytest_skills.clients.gemini.values import Values, is_truthy
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import is_strings

_NEVER_NULL = ("advanced", "experimental", "hooksConfig", "security", "security.auth", "tools")
_LISTS_OF_PATHS = ("adminPolicyPaths", "context.includeDirectories", "policyPaths")
_LISTS_OF_NAMES = ("context.fileName", "tools.allowed", "tools.core", "tools.exclude")
_APPROVAL_MODE = "general.defaultApprovalMode"
_CHOICES = {
    _APPROVAL_MODE: ("default", "auto_edit", "plan", "yolo"),
    "telemetry.otlpProtocol": ("grpc", "http"),
    "telemetry.target": ("local", "gcp"),
}


def check_settings(settings: Values) -> None:
    """Raises Rejected."""
    for key in _NEVER_NULL:
        if settings.has(key) and settings.get(key) is None:
            refuse(settings.origin(key), "is null", "remove it")
    if settings.has("security") and not isinstance(settings.get("security"), dict):
        refuse(settings.origin("security"), "is no object", "make it an object")
    for key in _LISTS_OF_PATHS:
        for path, at in settings.joined(key):
            if is_truthy(path) and not isinstance(path, str):
                refuse(at, "holds something that is not text", "list only paths there")
    for key in _LISTS_OF_NAMES:
        value = settings.get(key)
        passes_as_list = isinstance(value, str) and key != "tools.core"
        if is_truthy(value) and not (is_strings(value) or passes_as_list):
            refuse(settings.origin(key), "is no list of names", "make it a list of names")
    for key, choices in _CHOICES.items():
        value = settings.get(key)
        is_set = is_truthy(value) if key == _APPROVAL_MODE else settings.has(key)
        if is_set and value not in choices:
            refuse(settings.origin(key), "has an unknown value", f"use one of {', '.join(choices)}")


def check_included_folders(scan: Scan, settings: Values) -> None:
    """Raises Rejected. A folder outside the project may well exist on its users' machines."""
    for value, at in settings.joined("context.includeDirectories"):
        spelled = value if isinstance(value, str) else ""
        folder = scan.place.locate(spelled, tilde=True)
        if not spelled or scan.disk.is_folder(folder):
            continue
        if within(folder, scan.place.project) and "$" not in spelled:
            refuse(at, f"names the missing folder {scan.show(folder)}", "take it off that list")
        scan.caveat(at.file, "includes a folder that must exist for the client to start")


def refuse(at: Setting, fault: str, fix: str) -> NoReturn:
    key = ".".join(step for step in at.key if isinstance(step, str))
    raise at.rejection(f"{key} in {at} {fault}, which stops the client", fix)
