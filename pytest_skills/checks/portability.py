"""Judging a skill that users copy into an agent's folder themselves."""

from collections.abc import Collection

from pytest_skills.checks.opinions import Sheet
from pytest_skills.checks.results import Finding
from pytest_skills.checks.stages import alone
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk, Unreadable

_SETTING = "when copied into its skills folder"


def judge_alone(
    sheet: Sheet, disk: Disk, file: str, agents: list[Client], targets: Collection[Client] = ()
) -> None:
    """With no targets, it fails only if no agent loads it with its description."""
    if not is_readable(sheet, disk, file):
        return
    opinions = [alone(agent, disk, file) for agent in agents]
    described = as_authored(disk, file).description is not None
    if targets or (described and any(opinion.is_fine for opinion in opinions)):
        sheet.weigh(opinions, targets, _SETTING)
        return
    for opinion in opinions:
        sheet.mark(opinion.client, opinion.problem.code)
    # The spec's own reader gives the plainest cause.
    troubled = [opinion for opinion in opinions if not opinion.is_fine]
    plainest = min(troubled, key=lambda opinion: opinion.client.name != "agents")
    finding = sheet.finding(plainest, "fail")
    finding.headline, finding.client = f"no agent loads {sheet.shown} with a description", None
    sheet.add(finding)


def is_readable(sheet: Sheet, disk: Disk, file: str) -> bool:
    try:
        disk.read(file)
    except Unreadable as unreadable:
        headline = f"{sheet.shown} could not be checked"
        if disk.is_link(file) and not disk.exists(file):
            cause, fix = "it is a link that leads nowhere", "replace it with the file"
            sheet.add(Finding("fail", "broken-link", f"no agent loads {sheet.shown}", cause, fix))
        else:
            fix = "make it a readable text file of a modest size"
            sheet.add(Finding("fail", "could-not-check", headline, f"the file {unreadable}", fix))
        return False
    return True
