from pytest_skills.cli import program

raise SystemExit(program())
