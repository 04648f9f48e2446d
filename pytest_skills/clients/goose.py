"""Goose. Its project is the folder that it is started in. Plugins are not simulated.

The rules are those of `skills/mod.rs` and `sources.rs` in `crates/goose/src`.
"""

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.declared import by_source
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.races import last_folder_wins
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.walk import Walk

# An earlier folder wins over a later one.
FOLDERS = (
    *(".agents/skills", ".goose/skills", ".claude/skills"),
    *("~/.agents/skills", "~/.config/goose/skills", "~/.claude/skills", "~/.config/agents/skills"),
)
_WALK = Walk(skips=frozenset({".git", ".hg", ".svn"}))
_KEYS = ("name", "description", "metadata")
_CUT = Problem("", "the frontmatter is cut at the first ---", "take the --- out of the value")


def discover(scan: Scan) -> None:
    place = scan.place
    roots = (place.path(f) if f[0] == "~" else place.locate(f, place.cwd) for f in FOLDERS)
    ranks = {skill: rank for rank, root in enumerate(roots) for skill in scan.search(root, _WALK)}
    namesakes: dict[str, dict[int, list[Candidate]]] = {}
    for skill in scan.read(scan.once_each(ranks), _read_header):
        namesakes.setdefault(skill.name, {}).setdefault(ranks[skill], []).insert(0, skill)
    outcome = "the one that the disk lists first wins"
    scan.load(
        last_folder_wins(scan, list(reversed(by_folder.values())), outcome)
        for by_folder in namesakes.values()
    )


def _read_header(data: bytes) -> Header:
    """Return the header that lies between the first two `---`, wherever in a line they stand."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        raise frontmatter.not_utf8("the file is not UTF-8") from None
    parts = text.split("---", 2)
    if len(parts) < 3:
        raise frontmatter.unfenced(text.removeprefix(frontmatter.BOM))
    block = parts[1].removeprefix("\r").removeprefix("\n")
    is_cut = not parts[1].endswith("\n")
    try:
        return _header(frontmatter.parse(block))._replace(trouble=_CUT if is_cut else None)
    except Rejected:
        if not text.lstrip(f"{frontmatter.BOM} \t\r\n").startswith("---"):
            raise frontmatter.unfenced(text.removeprefix(frontmatter.BOM)) from None
        if is_cut:
            raise Rejected("bad-frontmatter", _CUT.cause, _CUT.fix, block.count("\n") + 2) from None
        raise


def _header(document: frontmatter.Document) -> Header:
    fields = document.fields
    for repeat in document.repeats:
        if repeat.key in _KEYS and not repeat.nested:
            raise frontmatter.repeated(repeat)
    for key in ("name", "description"):
        if isinstance(fields.get(key), list | dict):
            raise frontmatter.not_text(key)
    if not isinstance(frontmatter.typed(fields.get("metadata")), dict | None):
        fix = "write it as indented lines of key: value"
        raise Rejected("bad-frontmatter", '"metadata" is not a mapping', fix, 1)
    if frontmatter.typed(fields.get("name")) in (None, ""):
        raise frontmatter.missing("name")
    name = str(fields["name"])
    if "/" in name:
        raise Rejected("bad-frontmatter", f'the name "{name}" has a slash', "take it out", 1)
    return Header(name, str(fields.get("description") or "").strip(), fields)


CLIENT = Client(
    "goose",
    discover,
    FOLDERS[0],
    evidence=by_source("aaif-goose/goose", "aa1d190"),
    owns=(".goose",),
    settings_files=(".goosehints",),
)
