"""The order in which JavaScript's `localeCompare` puts names."""

import unicodedata

_PUNCTUATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_RANKS = {ord(mark): rank for rank, mark in enumerate(_PUNCTUATION)}
_COMBINING = dict.fromkeys(range(0x300, 0x370))


def alphabetical(name: str) -> tuple[str, str, str]:
    """A sort key: punctuation, digits, then letters. Accents, then case, only break ties."""
    lower = unicodedata.normalize("NFD", name.lower())
    return lower.translate(_COMBINING).translate(_RANKS), lower, name.swapcase()
