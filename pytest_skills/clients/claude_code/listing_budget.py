"""How many characters Claude Code gives its list of skills, by model and settings."""

import math
import re
from itertools import pairwise
from typing import Any, TypeGuard

from pytest_skills.clients.claude_code.settings import config_folder, is_set
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import Layers

DEFAULT_MODEL = "claude-opus-5-6"
DEFAULT_FRACTION = 0.01
CHARACTERS = "SLASH_COMMAND_TOOL_CHAR_BUDGET"
FRACTION = "skillListingBudgetFraction"

_FAMILIES = {"opus": "OPUS", "sonnet": "SONNET", "haiku": "HAIKU", "opusplan": "SONNET"}
# These have a window of 200,000 tokens, of four characters each; the rest 1,000,000, of three.
_OLDER = re.compile(r"claude-(3-|(opus|sonnet|haiku)-4(?!-[7-9]\b))")


def size(scan: Scan, settings: Layers) -> tuple[int, str | None]:
    """With the model, if it depends on that."""
    if characters := _number(_variable(scan, CHARACTERS)):
        return int(characters), None
    model = _model(scan, settings)
    fraction = settings.get(FRACTION)
    fraction = min(fraction, 1) if is_positive(fraction) else DEFAULT_FRACTION
    return max(1, int(_window(scan, model) * fraction)), model


def how_to_raise(scan: Scan, settings: Layers, needed: int) -> str:
    thousandths = math.ceil(1000 * needed / _window(scan, _model(scan, settings)))
    if _number(_variable(scan, CHARACTERS)) or thousandths >= 1000:
        return f"set {CHARACTERS} to {needed}"
    folder = scan.show(config_folder(scan)) if scan.place.is_real_home else ".claude"
    return f'set "{FRACTION}" to {(thousandths + 1) / 1000} in {folder}/settings.json'


def is_positive(value: Any) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < 1e300


def _model(scan: Scan, settings: Layers) -> str:
    choices = (
        scan.place.model,
        *reversed(flag_values(scan, "--model")),
        _variable(scan, "ANTHROPIC_MODEL"),
        settings.get("model"),
    )
    model = next((choice for choice in choices if choice and isinstance(choice, str)), "default")
    alias, bracket, rest = (DEFAULT_MODEL if model == "default" else model).partition("[")
    if family := _FAMILIES.get("opus" if model == "default" else alias.lower()):
        alias = _variable(scan, f"ANTHROPIC_DEFAULT_{family}_MODEL") or alias
    return alias + bracket + rest


def _window(scan: Scan, model: str) -> int:
    """In characters."""
    tokens = _number(_variable(scan, "CLAUDE_CODE_MAX_CONTEXT_TOKENS"))
    if tokens and not re.search("claude-|opus|sonnet|haiku", model.lower()):
        return max(int(tokens), 1) * 3
    is_older = _OLDER.search(model.lower())
    is_large = not is_older or "[1m]" in model.lower()
    is_large = is_large and not is_set(scan, "CLAUDE_CODE_DISABLE_1M_CONTEXT")
    return (1_000_000 if is_large else 200_000) * (4 if is_older else 3)


def _variable(scan: Scan, name: str) -> str:
    return scan.place.env.get(name, "").strip()


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        return 0
    return number if is_positive(number) else 0


def flag_values(scan: Scan, flag: str) -> list[str]:
    words = [word for each in scan.place.flags for word in each.split("=", 1)]
    return [value for word, value in pairwise(words) if word == flag]
