"""The marketplace names that Claude Code keeps for its makers."""

import re
from itertools import accumulate

from pytest_skills.base import git
from pytest_skills.clients.claude_code.catalog import NOT_ADDED
from pytest_skills.discovery.origins import Setting

_ANTHROPICS = (
    *("claude-code-marketplace", "claude-code-plugins", "claude-plugins-official", "healthcare"),
    *("anthropic-marketplace", "anthropic-plugins", "agent-skills", "anthropic-agent-skills"),
    *("life-sciences", "knowledge-work-plugins", "claude-for-legal", "first-party-plugins"),
    *("claude-for-financial-services", "financial-services-plugins", "claude-tag-plugins"),
    *("claude-community", "claude-plugins-community"),
    *("anthropic-plugin-directory", "claude-plugin-directory"),
)
_BUILT_IN = ("inline", "builtin", "skills-dir", "synced", "claude-plugin-test")
_OFFICIAL = "(anthropic|claude)[._-]*(marketplace|plugins|official|directory|directories)"


def check_name(at: Setting, name: str, repository: str) -> None:
    """For a name that is well formed. Raises Rejected."""
    lower = name.lower()
    if lower in _ANTHROPICS and git.is_on_github_under(repository, "anthropics"):
        return
    spelled = lower.rstrip(".").replace(".", "-")
    if spelled in _ANTHROPICS:
        reason = "is reserved for repositories of github.com/anthropics"
    elif lower in _BUILT_IN or spelled.startswith("claudeai-") or ".." in name:
        reason = "is reserved"
    elif _looks_official(lower):
        reason = "looks like one of Anthropic's own"
    else:
        return
    cause = f'the name "{name}" in {at} {reason}, {NOT_ADDED}'
    fix = "give it another name, such as one that starts with your own"
    owner = git.owner(repository)
    own = f"{owner.lower()}-{spelled}" if owner else None
    if own is None or _looks_official(own) or ".." in name:
        raise at.rejection(cause, fix)
    raise at.rejection(cause, f'{fix}: "{own}"', value=own)


def _looks_official(name: str) -> bool:
    starts = list(accumulate(re.split("[._-]+", name)))
    return bool(
        re.match(_OFFICIAL, name)
        or re.search("official(anthropic|claude)|(anthropic|claude)official", starts[-1])
        or any(re.fullmatch(f"{_OFFICIAL}s?", start) for start in starts)
    )
