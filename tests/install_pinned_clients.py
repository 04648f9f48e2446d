"""Install every real client that the conformance files, or the tests marked `real`, ask."""

import sys
from pathlib import Path

from pytest_skills.cli import main
from pytest_skills.clients.registry import Registry
from pytest_skills.real.compare import can_ask
from pytest_skills.real.programs import program_names
from pytest_skills.scenarios.load import load

names = set(program_names())
for file in (Path(__file__).parent / "conformance").glob("*.skills.yaml"):
    for scenario in load(file.read_text("utf-8"), file.name, Registry()):
        names.update(name for name, case in scenario.cases.items() if can_ask(case.client))
sys.exit(main(["clients", "install", *sorted(names)]))
