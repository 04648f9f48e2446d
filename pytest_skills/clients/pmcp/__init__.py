"""pmcp, which serves the skills of installed npm packages. Read in source, not measured."""

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem
from pytest_skills.clients.node_packages import USUAL_LAYOUT
from pytest_skills.clients.pmcp.catalog import Package, packages
from pytest_skills.clients.pmcp.reader import read_header
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan, reader_for
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import SOURCE
from pytest_skills.discovery.walk import Walk

SHORT_SKIP_LIST = frozenset(
    {"node_modules", ".git", ".cache", ".turbo", "coverage", "__tests__", "__fixtures__"}
)
GUIDE_SKIP_LIST = SHORT_SKIP_LIST | {
    *("dist", "build", "out", "lib", "es", "esm", "cjs", "umd", "src", "types", "typings", "bin"),
    *("test", "tests", "fixtures", "example", "examples"),
}


def discover(scan: Scan) -> None:
    skips = GUIDE_SKIP_LIST if scan.client.is_guide else SHORT_SKIP_LIST
    walk = Walk(max_depth=3, skips=skips, follows_folder_links=False, follows_file_links=False)
    owners: dict[Candidate, Package] = {}
    for package in packages(scan):
        found = [skill for folder in package.folders for skill in scan.search(folder, walk)]
        owners.update((skill, package) for skill in sorted(found, key=lambda skill: skill.path))
        cause = f"{scan.client} reads no such folder of {package.name}"
        scan.bar(package.folder, Problem("outside-search-path", cause, "move it into skills/"))
    skills = scan.read(scan.once_each(owners), reader_for(read_header, scan.client))
    for skill in skills:
        package = owners[skill]
        unnamed_at_top = skill.header.name is None and skill.name == basename(package.folder)
        skill.name = f"{package.name}/{package.name if unnamed_at_top else skill.name}"
        skill.keywords = package.keywords
    scan.load(scan.first_wins(skills))


CLIENT = Client(
    "pmcp",
    discover,
    "skills",
    ("0.1.0", "0.21.0"),
    SOURCE,
    ecosystems=("npm",),
    has_guide=True,
    default_for=USUAL_LAYOUT,
)
