"""The base of our tests: checks, scenarios and the comparison with real clients."""

from typing import Any

import pytest

from pytest_skills.base.errors import SkillsError


class PlainItem(pytest.Item):
    """A test whose failures are sentences, with no traceback."""

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, SkillsError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)
