"""Which skills Codex loads. It keeps every skill of a name."""

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Rejected
from pytest_skills.clients.codex import POLICY_FILE, plugins
from pytest_skills.clients.codex.commands import COMMAND_SKILLS
from pytest_skills.clients.codex.config import Config, read_config
from pytest_skills.clients.codex.listing import Root, Scope, offer
from pytest_skills.clients.codex.reader import read_header, read_policy
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan, reader_for
from pytest_skills.discovery.settings import read_text
from pytest_skills.discovery.skill import Candidate

PROJECT_AGENTS_FOLDER = "0.94.0"
HOME_AGENTS_FOLDER = "0.95.0"
PRODUCTS_POLICY = "0.116.0"

MAX_NAME = 64
MAX_PREFIXED_NAME = 129


def discover(scan: Scan) -> None:
    config = read_config(scan)
    roots = _roots(scan, config)
    root_of = {skill: root for root in roots for skill in scan.search(root.folder, plugins.WALK)}
    installed = plugins.search(scan, config)
    of_plugins = {skill: Root(source.root, Scope.USER) for skill, source in installed.items()}
    roots = _in_order(config, roots, sorted(set(of_plugins.values())))
    ranks = {root: rank for rank, root in enumerate(roots)}
    found = scan.once_each([*installed, *sorted(root_of, key=lambda skill: ranks[root_of[skill]])])
    prefixes = plugins.Prefixes(scan)
    for skill in scan.read(found, reader_for(read_header, scan.client)):
        try:
            source = installed.get(skill)
            _name(skill, source.prefix if source else prefixes.of(skill.folder))
            _apply_policy(scan, skill)
            config.check_enabled(scan, skill)
        except Rejected as rejected:
            scan.drop(skill, rejected.problem)
        else:
            # A plugin's own skill wins over the one made of its command.
            rival = scan.named(skill.name) if f"/{COMMAND_SKILLS}/" in skill.file else None
            if rival:
                scan.shadow(skill, rival)
            else:
                scan.load([skill])
    offer(scan, config, roots, root_of | of_plugins)


def _roots(scan: Scan, config: Config) -> list[Root]:
    place, client = scan.place, scan.client
    in_project = [f"{folder}/.codex/skills" for folder in config.codex_walk]
    if client.since(PROJECT_AGENTS_FOLDER):
        in_project += [f"{folder}/.agents/skills" for folder in config.agents_walk]
    in_home = [f"{config.home}/skills"]
    if client.since(HOME_AGENTS_FOLDER):
        in_home.append(f"{place.home}/.agents/skills")
    return [
        # The user's own .codex is no project's, even when the project is the home.
        *(Root(folder, Scope.REPOSITORY) for folder in in_project if folder not in in_home),
        *(Root(folder, Scope.USER) for folder in in_home),
        Root(f"{place.etc}/codex/skills", Scope.ADMIN),
    ]


def _in_order(config: Config, roots: list[Root], of_plugins: list[Root]) -> list[Root]:
    """As Codex takes them: the project's .agents folders come last, from its root down."""
    *others, admin = roots
    last = [
        r for r in others if r.scope is Scope.REPOSITORY and r.folder.endswith(".agents/skills")
    ]
    first = [root for root in others if root not in last]
    return [*first, Root(config.system_skills, Scope.SYSTEM), admin, *of_plugins, *reversed(last)]


def _name(skill: Candidate, prefix: str | None) -> None:
    name = skill.header.name or " ".join(basename(skill.folder).split())
    if len(name) > MAX_NAME:
        raise frontmatter.too_long("name", len(name), MAX_NAME)
    skill.name = f"{prefix}:{name}" if prefix else name
    if len(skill.name) > MAX_PREFIXED_NAME:
        raise frontmatter.too_long("name with its plugin's", len(skill.name), MAX_PREFIXED_NAME)


def _apply_policy(scan: Scan, skill: Candidate) -> None:
    if "agents" not in scan.disk.entries(skill.folder):
        return
    file = f"{skill.folder}/{POLICY_FILE}"
    text = read_text(scan, file) or ""
    policy = read_policy(text)

    def setting(key: str) -> Setting:
        lines = enumerate(text.split("\n"), 1)
        line = next((n for n, each in lines if f"{key}:" in each.partition("#")[0]), None)
        return Setting(scan, file, ("policy", key), line or 1)

    if policy.products and "codex" not in policy.products and scan.client.since(PRODUCTS_POLICY):
        products = setting("products")
        cause = f"policy.products in {products} leaves out codex"
        raise products.rejection(cause, "add codex to that list", code="disabled")
    if not policy.implicit:
        implicit = setting("allow_implicit_invocation")
        cause = f"{implicit} sets allow_implicit_invocation to false"
        skill.unoffered = implicit.problem("disabled", cause, "remove that line")
        skill.is_manual_only = True
