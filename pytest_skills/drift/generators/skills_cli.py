"""Random worlds for the `skills` command."""

from pytest_skills.drift.packages import install_some

generate = install_some
