"""A way of installing the repository's skills that we do not follow."""

from typing import Literal, NamedTuple

from pytest_skills.base.problem import Location

Kind = Literal[
    "own-command",
    "script",
    "installer",
    "slash-command",
    "web-address",
    "local-folder",
    "catalog",
    "pinned",
    "other-name",
    "prompt",
    "manual",
    "settings",
]


class Unfollowed(NamedTuple):
    # The instruction, as it is written.
    text: str
    # The real file and the line on which it starts.
    at: Location
    # Completes the sentence "it is not followed, since ...".
    reason: str
    # How to have it checked, or to check it by hand.
    remedy: str
    # None for a way that its own route lists.
    kind: Kind | None = None
