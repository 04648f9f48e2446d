"""Random worlds for skills-npm."""

from pytest_skills.drift.packages import install_some

generate = install_some
