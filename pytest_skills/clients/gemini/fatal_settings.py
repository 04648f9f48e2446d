"""The settings whose wrong value stops Gemini CLI from starting."""

from typing import NoReturn

from pytest_skills.clients.gemini.values import Values, is_truthy
from pytest_skills.discovery.origins import Setting

_NEVER_NULL = ("advanced", "experimental", "hooksConfig", "security", "security.auth", "tools")
_LISTS_OF_PATHS = ("adminPolicyPaths", "context.includeDirectories", "policyPaths")
_LISTS_OF_NAMES = ("tools.allowed", "tools.core", "tools.exclude")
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
        if is_truthy(value) and not isinstance(value, list | str):
            refuse(settings.origin(key), "is no list", "make it a list")
    for key, choices in _CHOICES.items():
        value = settings.get(key)
        is_set = is_truthy(value) if key == _APPROVAL_MODE else settings.has(key)
        if is_set and value not in choices:
            refuse(settings.origin(key), "has an unknown value", f"use one of {', '.join(choices)}")


def refuse(at: Setting, fault: str, fix: str) -> NoReturn:
    key = ".".join(step for step in at.key if isinstance(step, str))
    raise at.rejection(f"{key} in {at} {fault}, which stops the client", fix)
