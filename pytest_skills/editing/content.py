"""Making one edit in a file's bytes, keeping its line ends and any byte-order mark."""

import codecs
import re
from functools import partial

from pytest_skills.base.edits import (
    AppendItem,
    AppendLine,
    DeleteLine,
    EndLinesWithLf,
    MendJson,
    QuoteValues,
    ReplaceText,
    Resave,
    SetKey,
    TextEdit,
)
from pytest_skills.editing import json_text, yaml_text
from pytest_skills.editing.errors import CannotEdit

_BOM = "\ufeff"


def edited(content: bytes | None, edit: TextEdit) -> bytes:
    """`content` is None for a file that does not exist yet. Raises CannotEdit."""
    if isinstance(edit, Resave):
        return _resaved(content or b"")
    if isinstance(edit, EndLinesWithLf):
        return (content or b"").replace(b"\r\n", b"\n")
    text = (content or b"").decode("utf-8", "surrogateescape")
    mark = _BOM if text.startswith(_BOM) and not isinstance(edit, MendJson) else ""
    text = text.removeprefix(_BOM)
    if content is None and edit.file.endswith(".json"):
        text = "{}\n"
    has_crlf = "\r\n" in text and text.count("\n") == text.count("\r\n")
    try:
        text = _changed(text.replace("\r\n", "\n") if has_crlf else text, edit)
    except UnicodeError:
        raise CannotEdit("it is not UTF-8") from None
    text = text.replace("\n", "\r\n") if has_crlf else text
    return (mark + text).encode("utf-8", "surrogateescape")


def whole(words: str) -> re.Pattern[str]:
    """Matches `words` where they are not a part of a longer name or path."""
    start = r"(?:(?<![\w./-])|(?<=[^.\w]\./)|(?<=^\./))" if words[0] not in " @" else ""
    return re.compile(rf"{start}{re.escape(words)}(?![\w-]|\.\w)")


def _changed(text: str, edit: TextEdit) -> str:
    if isinstance(edit, SetKey | AppendItem):
        return _with_value(text, edit)
    if isinstance(edit, QuoteValues):
        return yaml_text.in_frontmatter(text, yaml_text.quote_values)
    if isinstance(edit, AppendLine):
        ended = text + "\n" * (text[-1:] not in ("", "\n"))
        return text if edit.text in text.splitlines() else f"{ended}{edit.text}\n"
    if isinstance(edit, DeleteLine | ReplaceText):
        return _with_line(text, edit)
    return json_text.mended(text)


def _with_line(text: str, edit: DeleteLine | ReplaceText) -> str:
    lines = text.split("\n")
    if edit.line > len(lines):
        raise CannotEdit(f"it has no line {edit.line}")
    if isinstance(edit, DeleteLine):
        lines[edit.line - 1 : edit.line] = [""] if edit.line == len(lines) else []
    else:
        lines[edit.line - 1], found = whole(edit.old).subn(lambda _: edit.new, lines[edit.line - 1])
        if not found:
            raise CannotEdit(f"line {edit.line} does not have {edit.old}")
    return "\n".join(lines)


def _with_value(text: str, edit: SetKey | AppendItem) -> str:
    if edit.file.endswith(".toml"):
        from pytest_skills.editing import toml_text

        if isinstance(edit, SetKey):
            return toml_text.set_key(text, edit.key, edit.value)
        return toml_text.append_item(text, edit.key, edit.item)
    if edit.file.endswith((".json", ".jsonc")):
        if isinstance(edit, SetKey):
            return json_text.set_key(text, edit.key, edit.value)
        return json_text.append_item(text, edit.key, edit.item)
    if isinstance(edit, AppendItem):
        raise CannotEdit("lists are edited only in JSON and TOML")
    change = partial(yaml_text.set_key, key=edit.key, value=edit.value)
    is_yaml = edit.file.endswith((".yaml", ".yml"))
    return change(text) if is_yaml else yaml_text.in_frontmatter(text, change)


def _resaved(content: bytes) -> bytes:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeError:
        raise CannotEdit("its encoding is unknown") from None
    return re.sub(r"\A\s+(?=---)", "", text).encode()
