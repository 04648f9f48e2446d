"""The base of our tests: checks, scenarios and the comparison with real clients."""

from types import ModuleType
from typing import Any

import pytest

from pytest_skills.base.errors import SkillsError


class PlainItem(pytest.Item):
    """A test whose failures are sentences, with no traceback.

    A project's hooks are written for test functions, so it has the attributes that they read.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fixturenames: list[str] = []
        self.funcargs: dict[str, object] = {}
        self.originalname = self.name
        self.cls = self.instance = None
        self.function = type(self).runtest
        self.obj = self.runtest
        self.module = _module_of(self.parent or self.session)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, SkillsError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)


def _module_of(collector: Any) -> ModuleType:
    """An empty module, which the collector holds as `obj` like that of a Python test file."""
    if not hasattr(collector, "obj"):
        collector.obj = ModuleType(collector.name)
        collector.obj.__file__ = str(collector.path)
    module: ModuleType = collector.obj
    return module
