"""Random worlds for TanStack Intent."""

from pytest_skills.drift.packages import install_some

generate = install_some
