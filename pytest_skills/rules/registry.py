"""Every rule, in the order in which a skill's findings are reported."""

from pytest_skills.rules.git import Ignored
from pytest_skills.rules.links import Links
from pytest_skills.rules.mirrors import Mirrors
from pytest_skills.rules.names.calls import Calls
from pytest_skills.rules.required import Unshipped
from pytest_skills.rules.rule import Rule
from pytest_skills.rules.spec import Spec

RULES: tuple[type[Rule], ...] = (Unshipped, Mirrors, Ignored, Links, Calls, Spec)
