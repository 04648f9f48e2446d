"""Which file of the repository an entry's address leads to, and which skill is its source."""

import re
from urllib.parse import unquote, urljoin, urlsplit

from pytest_skills.base.paths import join, parent, within
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.web_index.index import Entry

# Stands for the site's own host while an address is resolved. Nothing is fetched from it.
_OWN_HOST = "site.invalid"
_GENERATOR_FILE = re.compile(
    r"(astro|next|nuxt|vite|svelte|remix|react-router|docusaurus|\.?eleventy|vue)\.config\.[cm]?[jt]s"
    r"|gatsby-config\.[cm]?[jt]s|\.eleventy\.js|\.vitepress|\.vuepress|angular\.json|_config\.ya?ml"
    r"|hugo\.(toml|ya?ml|json)|config\.toml|mkdocs\.ya?ml|conf\.py|pelicanconf\.py|book\.toml"
    r"|_quarto\.ya?ml|docs\.json|mint\.json|wrangler\.(toml|jsonc?)"
)
_BUILD_SCRIPT = re.compile(r'"build"\s*:\s*"')
_SITEMAP = re.compile(r"(?im)^sitemap:[ \t]*https?://([^/\s]+)")


def own_hosts(disk: Disk, site: str) -> set[str]:
    """Return the hosts that the site gives as its own, in CNAME or as its sitemap's."""
    named = (disk.text(f"{site}/CNAME") or "").split()[:1]
    named += _SITEMAP.findall(disk.text(f"{site}/robots.txt") or "")
    return {host.lower() for host in named}


def host_of(entry: Entry) -> str | None:
    """Return the host in the entry's address, or None if the address is relative."""
    host = _resolved(entry)[0]
    return None if host == _OWN_HOST else host


def served_file(disk: Disk, entry: Entry) -> str | None:
    """Return where the entry's file would lie, or None if another host serves it."""
    host, path = _resolved(entry)
    site = entry.index.site
    if host != _OWN_HOST and host not in own_hosts(disk, site):
        return None
    return site + join("/", path.lstrip("/").replace("\0", "")).rstrip("/")


def source_file(disk: Disk, entry: Entry, top: str) -> str | None:
    """Return the file in the repository at `top` that holds the text of the entry's skill."""
    served = served_file(disk, entry)
    if served and not entry.is_archive and disk.is_file(served) and served != entry.index.file:
        return served
    if not re.fullmatch(r"\w[\w .-]*", entry.name):
        return None
    folders = [entry.index.folder]
    if entry.is_archive and served:
        folders += [f"{step}/skills" for step in _up_to(disk, entry.index.site, top)]
    files = (f"{folder}/{entry.name}/{SKILL_FILE}" for folder in folders)
    return next(filter(disk.is_file, files), None)


def generator_sign(disk: Disk, site: str, top: str) -> str | None:
    """Return a file which shows that a build or a server adds to the site, if there is one."""
    for folder in _up_to(disk, site, top):
        for name in disk.listing(folder):
            path = f"{folder}/{name}"
            if _GENERATOR_FILE.fullmatch(name):
                return path
            if name == "package.json" and _BUILD_SCRIPT.search(disk.text(path) or ""):
                return path
    return None


def is_under_a_prefix(disk: Disk, site: str, file: str) -> bool:
    """Return whether the site has the file once the folders before `.well-known` are dropped."""
    prefix, mark, rest = file[len(site) :].partition("/.well-known/")
    return bool(prefix and mark) and disk.is_file(f"{site}{mark}{rest}")


def _up_to(disk: Disk, site: str, top: str) -> list[str]:
    return [folder for folder in disk.upward(site) if within(folder, top)]


def _resolved(entry: Entry) -> tuple[str, str]:
    index = entry.index
    address = f"{entry.name}/{SKILL_FILE}" if index.is_legacy else entry.text("url")
    base = f"https://{_OWN_HOST}{parent(index.file[len(index.site) :])}/index.json"
    try:
        parts = urlsplit(urljoin(base, address.strip().replace("\\", "/")))
    except ValueError:
        return _OWN_HOST, "/"
    return parts.netloc.lower() or f"{parts.scheme}:", unquote(parts.path)
