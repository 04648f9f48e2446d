"""Picks from a page the install commands that are about the repository at hand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.install import InstallRequest, Written
from pytest_skills.installers.commands import grammar, shell
from pytest_skills.installers.commands.identity import Identity
from pytest_skills.installers.commands.page import Passage
from pytest_skills.installers.commands.spellings import (
    MAYBE_COMMAND,
    PLUGIN_ROUTES,
    Spelled,
    understand,
)

# Clients come with these catalogs, or most users have added them.
_WELL_KNOWN = re.compile(
    r"claude-(?:plugins-official|plugins-community|community|code-plugins|code-marketplace)"
    r"|anthropic-(?:marketplace|plugins|agent-skills)|knowledge-work-plugins|life-sciences"
    r"|openai-(?:curated|bundled|api-curated)(?:-remote)?|copilot-plugins|awesome-copilot"
)
_USUAL_HOST = "claude"
_HOST = re.compile(rf"(?<![\w/@.-])({'|'.join(PLUGIN_ROUTES)})(?![\w-])")
_INSIDE_HOST = re.compile(
    rf"\b(?:in|inside|within|for|on|launch|start|open|using) (?:(?:the|an?|github|openai) ){{0,2}}"
    rf"{_HOST.pattern}"
)
_LABEL_WORDS = 5
_ADVISED_AGAINST = re.compile(
    r"\b(?:(?:not|n['\u2019]t|never|no longer) (?:use|run)|instead of|rather than|avoid)\W*$",
    re.IGNORECASE,
)


class InstallCommand(NamedTuple):
    route: str
    request: InstallRequest
    # The line on which the command starts.
    at: Location
    text: str
    # Why it fails before anything is fetched.
    fault: Problem | None = None
    # A placeholder stands for one skill, so the others are not installed with it.
    is_for_any_one_skill: bool = False
    # The words for the real installer: those of its `marketplace add`, if any, and its own.
    written: tuple[Written, ...] = ()
    # It is a shell command that works only after a `marketplace add`.
    needs_catalog: bool = False


class _Found(NamedTuple):
    spelled: Spelled
    command: shell.Command
    # The line of the heading above it.
    section: int
    # The words of the `marketplace add` of this repository that it follows.
    after: tuple[Written, ...] = ()


def commands_for(identity: Identity, file: str, passages: list[Passage]) -> list[InstallCommand]:
    """In the order of the page."""
    kept: list[_Found] = []
    catalogs: list[_Found] = []
    last_install: dict[str, int] = {}
    for found in _understood(passages):
        spelled = found.spelled
        if spelled.source is not None:
            catalogs += [found] if spelled.adds_catalog else []
            kept += [found] if _is_ours(identity, spelled) else []
            continue
        own = (each for each in reversed(catalogs) if each.spelled.route == spelled.route)
        added = next(own, catalogs[-1] if catalogs else None)
        if _installs_ours(identity, found, added, catalogs):
            is_own = added and added.spelled.route == spelled.route and added in kept
            is_sound = added and not (added.spelled.fault or added.spelled.wrong_words)
            after = added.spelled.runnable if added and is_own and is_sound else ()
            kept.append(found._replace(after=after))
            last_install[spelled.route] = found.command.line
    return [
        InstallCommand(
            each.route,
            each.request,
            Location(file, given.line),
            given.text,
            fault,
            each.is_for_any_one_skill,
            (*after, *each.runnable),
            _needs_catalog(each),
        )
        for each, given, _, after in kept
        if (fault := each.fault or _word_fault(identity, each))
        or not (each.adds_catalog and last_install.get(each.route, 0) >= given.line)
    ]


def _needs_catalog(spelled: Spelled) -> bool:
    market = spelled.request.marketplace
    return bool(spelled.written and market and not _WELL_KNOWN.fullmatch(market))


def _word_fault(identity: Identity, spelled: Spelled) -> Problem | None:
    """Return the problem of the words at which the command's program would stop."""
    wrong = list(spelled.wrong_words)
    if name := spelled.bare_name:
        catalogs = list({name for name in identity.catalog_names if isinstance(name, str)})
        is_plain = len(catalogs) == 1 and re.fullmatch(r"[\w.-]+", catalogs[0])
        full = f"{name}@{catalogs[0] if is_plain else 'MARKETPLACE'}"
        cause = f'the plugin "{name}" is named without its marketplace, which this client needs'
        wrong.append(grammar.WrongWord(cause, f"write {full}", (name, full) if is_plain else None))
    return grammar.as_problem(wrong, spelled.written) if spelled.written else None


def _is_ours(identity: Identity, spelled: Spelled) -> bool:
    address = spelled.address
    return bool(
        address and identity.is_named_by(address) and identity.is_default_branch(address.ref)
    )


def _installs_ours(
    identity: Identity, install: _Found, added: _Found | None, catalogs: list[_Found]
) -> bool:
    """`added` is the nearest `marketplace add` before `install`, and `catalogs` are all such."""
    request = install.spelled.request
    address = added.spelled.address if added else None
    names_us = bool(address and identity.is_named_by(address))
    if address and names_us and not identity.is_default_branch(address.ref):
        return False
    if request.marketplace and request.marketplace in identity.catalog_names:
        return True
    if not (added and names_us):
        return False
    if request.marketplace is None:
        # Further down, a page also recommends other people's plugins.
        is_listed = all(name in identity.plugin_names for name in request.plugins)
        return is_listed or install.section == added.section
    others = (a for each in catalogs if (a := each.spelled.address) and not identity.is_named_by(a))
    is_anothers = any(each.repository.endswith(f"/{request.marketplace}") for each in others)
    return not is_anothers and not _WELL_KNOWN.fullmatch(request.marketplace)


def _understood(passages: list[Passage]) -> Iterator[_Found]:
    hosts_by_level = {0: _USUAL_HOST}
    host, section, prose = _USUAL_HOST, 0, ""
    for kind, line, text, level in passages:
        if kind == "heading":
            hosts_by_level = {at: each for at, each in hosts_by_level.items() if at < level}
            above = hosts_by_level[max(hosts_by_level)]
            # A title names what the plugin is about, which may be another client.
            host = hosts_by_level[level] = _host_in(text, is_label=level > 1) or above
            section, prose = line, ""
        elif kind == "prose":
            is_label = len(re.findall(r"\w+", text)) <= _LABEL_WORDS
            host, prose = _host_in(text, is_label=is_label) or host, text
        elif kind != "link":
            if not _ADVISED_AGAINST.search(prose[-40:]):
                for spelled, command in _in_code(text, line, host):
                    yield _Found(spelled, command, section)
            prose = ""


def _in_code(code: str, first_line: int, host: str) -> Iterator[tuple[Spelled, shell.Command]]:
    for line, text, comment in shell.logical_lines(code, first_line):
        host = _host_in(comment, is_label=len(comment.split()) <= _LABEL_WORDS) or host
        if MAYBE_COMMAND.search(text):
            for command in shell.commands(text, line):
                if spelled := understand(command.words, host):
                    yield spelled, command


def _host_in(text: str, *, is_label: bool) -> str | None:
    """The program that `text` is plainly about, if any."""
    text = text.lower().replace("*", "")
    named = set(_HOST.findall(text))
    if _USUAL_HOST in named:
        return _USUAL_HOST
    return named.pop() if len(named) == 1 and (is_label or _INSIDE_HOST.search(text)) else None
