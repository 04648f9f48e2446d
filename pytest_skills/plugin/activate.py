"""Switching on the parts that the given options need."""

import json
from collections.abc import Generator

import pytest

from pytest_skills.plugin.shared import NEWS_ATTRIBUTE, take_news


def activate(config: pytest.Config) -> None:
    flags, plugins = config.option, config.pluginmanager
    plugins.register(NewsSender(), "skills-news")
    is_controller = not hasattr(config, "workerinput")
    # An artifact means nothing without the checks, so naming one implies --skills.
    if (flags.skills or flags.skills_only or flags.skills_artifact) and not flags.help:
        from pytest_skills.plugin.check_collection import Checks
        from pytest_skills.plugin.check_summary import CheckSummary, check_report_paths

        if is_controller:
            check_report_paths(config)
        checks = Checks(config)
        plugins.register(checks, "skills-checks")
        if is_controller:
            plugins.register(CheckSummary(config, checks.options), "skills-summary")
    if is_controller and (flags.skills_real or flags.skills_record):
        from pytest_skills.plugin.real_summary import RealSummary

        plugins.register(RealSummary(config), "skills-real-summary")


class NewsSender:
    """Puts an item's news in its report, which is all that reaches xdist's controller."""

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if news := take_news(item):
            # As JSON, since xdist cannot carry a file name that is not UTF-8.
            vars(report)[NEWS_ATTRIBUTE] = json.dumps(news)
        return report
