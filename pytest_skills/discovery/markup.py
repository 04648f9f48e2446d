"""Text as a client in JavaScript puts it in the list for its model, and counts it."""

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;"})


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def length(text: str) -> int:
    """In UTF-16 units, of which an emoji takes two."""
    return len(text.encode("utf-16-le", "replace")) // 2
