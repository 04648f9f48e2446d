"""The files that a skill links to or names, and that are not in its folder."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import NamedTuple

from pytest_skills.base.paths import parent
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.markdown import MAX_LINKS, links, written_targets
from pytest_skills.repository.mentions import Mention

# The spec's folders for a skill's own files. A link elsewhere may be only an illustration.
RESOURCE_FOLDERS = ("references", "scripts", "assets")
_STAND_INS = re.compile(
    r"(?:^|[/_.-])(?:foo|bar|xxx*|xyz|x|my|your|name|file(?:name)?|example)(?:[/_.-]|$)|(?<![A-Z])N+\.|YYYY|\.\.\."
)

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_ANOTHERS = re.compile(r"(?:\bits|\w['\u2019]s) [`*]*\Z")
# A page that says SKILL.md this often teaches how to write skills, and names their files too.
_MENTIONS_IN_A_GUIDE = 5


class AbsentFile(NamedTuple):
    # Both are relative to the skill's folder.
    path: str
    page: str
    line: int
    is_link: bool

    @property
    def is_resource_link(self) -> bool:
        return self.is_link and self.path.partition("/")[0] in RESOURCE_FOLDERS


def absent_files(
    pages: dict[str, str], exists: Callable[[str], bool], folders: Collection[str]
) -> list[AbsentFile]:
    """Return each dead link, and each file in one of `folders` that the pages name in vain."""
    found: dict[str, AbsentFile] = {}
    linked = (file for page, text in pages.items() for file in _linked(page, text, exists))
    named = (file for page, text in pages.items() for file in _named(page, text, exists, folders))
    for file in (*linked, *named):
        found.setdefault(file.path, file)
    return list(found.values())


def _linked(page: str, text: str, exists: Callable[[str], bool]) -> Iterator[AbsentFile]:
    def from_skill(target: str) -> str:
        return posixpath.normpath(posixpath.join(parent(page), target))

    def is_dead(target: str) -> bool:
        # Other pages are often copies of a web site's, whose links were never the skill's.
        is_judged = page == SKILL_FILE or target.lstrip("./").partition("/")[0] in RESOURCE_FOLDERS
        is_judged &= page == SKILL_FILE or not from_skill(target).startswith("../")
        # A hidden folder, such as .github, is one of the reader's own project.
        is_judged &= not re.match(r"\.\w[\w-]*/", target)
        return is_judged and not (exists(from_skill(target)) or exists(posixpath.normpath(target)))

    # Parsing is slow, so it is done only for a page on which a link may be dead.
    for line, target in links(text) if any(map(is_dead, written_targets(text))) else ():
        is_picture = page != SKILL_FILE and target.endswith(_PICTURES)
        if is_dead(target) and not is_picture and not _is_illustration(text, line, target):
            is_from_top = page != SKILL_FILE and not target.startswith("../")
            path = posixpath.normpath(target) if is_from_top else from_skill(target)
            yield AbsentFile(path, page, line, True)


def _is_illustration(text: str, line: int, target: str) -> bool:
    mention = Mention.on_line(text, line, target)
    return bool(mention and (mention.is_example or mention.is_cited))


def _named(
    page: str, text: str, exists: Callable[[str], bool], folders: Collection[str]
) -> Iterator[AbsentFile]:
    if not (starts := [re.escape(folder) for folder in folders if f"{folder}/" in text]):
        return
    pattern = rf"(?:{'|'.join(starts)})/[\w/.-]{{0,200}}\w\.[A-Za-z]\w{{0,7}}(?![\w/*{{<-]|\.\w)"
    is_about_itself = page == SKILL_FILE and text.count(SKILL_FILE) < _MENTIONS_IN_A_GUIDE
    for found in islice(re.finditer(pattern, text), MAX_LINKS):
        path, before = found[0], text[max(0, found.start() - 40) : found.start()]
        is_from_skill = re.search(
            r"(?:^|[^\w/.@:-]|(?<![\w.])\./|(?i:\b(?:claude_)?skill_?dir|\bbasedir)\}?/)\Z", before
        )
        if not is_from_skill or exists(path) or exists(posixpath.join(parent(page), path)):
            continue
        mention = Mention(text, *found.span())
        if _ANOTHERS.search(before.replace("this skill's", "")):
            continue
        is_meant = is_about_itself or (
            mention.is_ordered and (page == SKILL_FILE or not mention.is_run)
        )
        if is_meant and not (mention.is_in_passing or mention.is_link or _STAND_INS.search(path)):
            yield AbsentFile(path, page, mention.line, False)
