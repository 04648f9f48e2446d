"""Reading JSON as Codex does: strictly, and into fields of fixed types."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from pytest_skills.base.edits import SetKey
from pytest_skills.base.problem import Rejected
from pytest_skills.clients.shapes import Shape, named
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import is_strings, read_json, read_text


class Record(NamedTuple):
    """Other keys are ignored. A list may stand for it, giving the fields in their order."""

    fields: Mapping[str, "Shape | Record"]
    required: tuple[str, ...] = ()
    may_be_null: bool = False
    # A second spelling, to the field that it means.
    aliases: Mapping[str, str] | None = None


OPTIONAL_TEXT = Shape("text", lambda value: isinstance(value, str | None))
TEXTS = Shape("a list of texts", is_strings)


def one_of(*words: str) -> Shape:
    return Shape(f"one of {', '.join(words)}", lambda value: value in words)


class _Object(dict[str, Any]):
    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.keys_given = [key for key, _ in pairs]


def read_strictly(file: Setting) -> Any:
    """Raises Rejected."""
    text = read_text(file.files, file.file) or ""
    try:
        file.files.disk.read(file.file).decode()
        return json.loads(text, object_pairs_hook=_Object, parse_constant=int)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise file._replace(line=line).rejection(f"{file} is not UTF-8", "use UTF-8") from None
    except (ValueError, RecursionError):
        read_json(file.files, file.file)
        cause = f"{file} has NaN or Infinity, which JSON does not allow"
        raise file.rejection(cause, "put that word in quotes") from None


def checked(at: Setting, value: Any, record: Record) -> dict[str, Any]:
    """The fields of `value`. Raises Rejected at the first that Codex cannot take."""
    if isinstance(value, list) and not record.required and len(value) <= len(record.fields):
        try:
            return checked(at, dict(zip(record.fields, value, strict=False)), record)
        except Rejected:
            pass
    if not isinstance(value, dict):
        raise wrong(at, value, "an object")
    aliases = record.aliases or {}
    given = value.keys_given if isinstance(value, _Object) else value
    counts = Counter(aliases.get(key, key) for key in given)
    for key, inner in value.items():
        field = aliases.get(key, key)
        shape = record.fields.get(field)
        if shape and counts[field] > 1:
            cause = f"{named(at.at(field))} is given twice, which Codex refuses"
            raise at.at(key).rejection(cause, "keep one of the two")
        if shape and not isinstance(inner, dict | list) and not is_unicode(inner):
            cause = f"{named(at.at(key))} escapes half of a surrogate pair, which Codex refuses"
            raise at.at(key).rejection(cause, "write the character itself")
        if isinstance(shape, Record):
            if inner is not None or not shape.may_be_null:
                checked(at.at(key), inner, shape)
        elif shape and not shape.accepts(inner):
            raise wrong(at.at(key), inner, shape.name, _mended(inner, shape))
    for key in record.required:
        if key not in value:
            raise at.rejection(f'{named(at)} has no "{key}", which Codex requires', f'add "{key}"')
    return value


def is_unicode(value: Any) -> bool:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.isascii() or not re.search(r"[\ud800-\udfff]", text)


def wrong(at: Setting, value: Any, wanted: str, mended: object = None) -> Rejected:
    kinds: dict[type, str] = {list: "a list", dict: "an object", _Object: "an object"}
    found = kinds.get(type(value)) or json.dumps(value, ensure_ascii=False)[:80]
    found = "a list with other things in it" if wanted.startswith(found) else found
    fix = f"write {json.dumps(mended, ensure_ascii=False)}" if mended else f"make it {wanted}"
    rejected = at.rejection(f"{named(at)} is {found}, and Codex takes only {wanted}", fix)
    if mended and (file := rejected.problem.at.file):
        rejected.problem = rejected.problem._replace(edits=(SetKey(file, at.key, mended),))
    return rejected


def _mended(value: Any, shape: Shape) -> object:
    if isinstance(value, str):
        guesses: list[object] = [(value,)] if shape.accepts([value]) else []
        guesses += [value.upper()] if shape.accepts(value.upper()) else []
        return guesses[0] if guesses else None
    return str(value) if type(value) in (int, float) and shape.accepts(str(value)) else None
