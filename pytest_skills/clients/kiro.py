"""Kiro. A workspace's skill wins over a personal one.

Its manual says nothing of links. Users report that its editor ignores them (issues 6401, 8074
and 9070 of kirodotdev/Kiro), so a linked skill is loaded here with a caveat, and fixes copy.
"""

from pytest_skills.base.paths import parent
from pytest_skills.clients.declared import by_manual, read_folders, up_to_root
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

FOLDERS = (".kiro/skills", "~/.kiro/skills")
_MOST_NAMED = 3


def discover(scan: Scan) -> None:
    skills = scan.first_wins(read_folders(scan, FOLDERS, up_to_root(scan)[-1:]))
    linked: dict[str, list[str]] = {}
    for skill in skills:
        if _needs_a_link(scan, skill):
            linked.setdefault(parent(parent(skill.path)), []).append(skill.name)
    for folder, names in linked.items():
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        listed = ", ".join(names[:_MOST_NAMED]) + more
        reported = "users report that Kiro's editor ignores links"
        noun = "skill" if len(names) == 1 else "skills"
        scan.caveat(folder, f"leads to the {noun} {listed} only by a link, and {reported}")
        scan.remedies[folder] = "put a copy in the place of each link"
    scan.load(skills)


def _needs_a_link(scan: Scan, skill: Candidate) -> bool:
    """Return whether the skill's real file lies outside Kiro's own folders."""
    # Links above `.kiro`, such as a linked home, are not the skill's doing.
    bases = (scan.disk.resolve(parent(parent(folder))) for folder in scan.searched)
    return parent(parent(skill.file)) not in {f"{base}/{FOLDERS[0]}" for base in bases}


CLIENT = Client(
    "kiro", discover, FOLDERS[0], evidence=by_manual("Kiro"), owns=(".kiro",), follows_links=False
)
