"""Every route, in the order in which a skill's results are reported."""

from pytest_skills.routes.bundle import BundleRoute
from pytest_skills.routes.command.route import CommandRoute
from pytest_skills.routes.delivery import Route
from pytest_skills.routes.installer import InstallerRoute
from pytest_skills.routes.other_ways import OtherWaysRoute
from pytest_skills.routes.package.route import PackageRoute
from pytest_skills.routes.pi_package import PiPackageRoute
from pytest_skills.routes.plugin import PluginRoute
from pytest_skills.routes.plugin_from_npm import PluginFromNpmRoute
from pytest_skills.routes.project import ProjectRoute
from pytest_skills.routes.shell import ShellRoute
from pytest_skills.routes.upload import UploadRoute
from pytest_skills.routes.web_index import WebIndexRoute

ROUTES: tuple[type[Route], ...] = (
    ProjectRoute,
    PluginRoute,
    PluginFromNpmRoute,
    PackageRoute,
    PiPackageRoute,
    InstallerRoute,
    ShellRoute,
    WebIndexRoute,
    CommandRoute,
    UploadRoute,
    BundleRoute,
    OtherWaysRoute,
)
