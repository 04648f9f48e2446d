"""The ways to spell a git repository, a branch of it and a folder in it."""

import re
from typing import NamedTuple
from urllib.parse import unquote

GITHUB = "github.com"
_PREFIX = re.compile(r"(github|gitlab|bitbucket):(?!//)")
_PREFIX_HOSTS = {"github": GITHUB, "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
_FULL = re.compile(
    r"[a-z+]+://(?:[^/@]*@)?([^/:]+)(?::\d+)?[/:](.+)"
    r"|(?:[\w.-]+@)?([\w.-]+):(?!//)/?(.+)"
    r"|((?:[\w-]+\.)+[a-z]+)/([^/]+/.+)",
    re.IGNORECASE,
)
_SHORT = re.compile(r"\w[\w-]*/[\w.-]+(?:[/@].*)?")
# An ssh alias for one of several accounts is most often one of these.
_GITHUB_ALIAS = re.compile(r"(?:www\.|ssh\.)?github\.com(?:[-_].*)?|(?:gh|github)(?:[-_][\w-]*)?")


class Address(NamedTuple):
    # "github.com/acme/kit", in lower case.
    repository: str
    # A branch, tag or commit.
    ref: str = ""
    path: str = ""
    # What follows an "@", which each installer reads in its own way.
    suffix: str = ""
    # For the address of a web page below the repository's own: "tree", "blob", "releases".
    page: str = ""
    # It has no host: OWNER/REPO.
    is_short: bool = False


def parse_address(spelled: str) -> Address | None:
    """None for a local path, a package's name and anything else that is no repository."""
    spelled, _, fragment = spelled.strip().partition("#")
    ref, _, suffix = fragment.partition("@")
    if prefix := _PREFIX.match(spelled):
        host, rest, is_short = _PREFIX_HOSTS[prefix[1]], spelled[prefix.end() :], True
    elif full := _FULL.fullmatch(spelled):
        host, rest = (each for each in full.groups() if each)
        host, is_short = GITHUB if _GITHUB_ALIAS.fullmatch(host.lower()) else host, False
    elif _SHORT.fullmatch(spelled):
        host, rest, is_short = GITHUB, spelled, True
    else:
        return None
    rest, _, after = rest.partition("?")[0].partition("@")
    steps = [step for step in unquote(rest).split("/") if step not in ("", ".")]
    # Other hosts nest their groups, and mark where a repository's pages start.
    marks = (at for at, step in enumerate(steps) if at > 1 and step in ("-", "tree", "blob"))
    length = 2 if host == GITHUB else next(marks, len(steps))
    name, below = "/".join(steps[:length]).removesuffix(".git"), steps[length:]
    page = ""
    if below and not is_short:
        page, *below = below[below[0] == "-" :] or [""]
        if page in ("tree", "blob") and below:
            ref, *below = below
    if "/" not in name:
        return None
    return Address(f"{host}/{name}".lower(), ref, "/".join(below), suffix or after, page, is_short)
