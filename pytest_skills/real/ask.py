"""Ask a real client which skills it lists in a world."""

from collections.abc import Callable, Mapping

from pytest_skills.real import agents, claude_code, consumers
from pytest_skills.real.client import ClientFailed, RealClient, real_client
from pytest_skills.real.isolation import NeedsNamespaces, namespaces_missing
from pytest_skills.real.question import Answer, Question

__all__ = ["Answer", "ClientFailed", "NeedsNamespaces", "Question", "ask", "namespaces_missing"]

_LISTINGS: Mapping[str, Callable[[RealClient], list[Answer]]] = {
    "claude-code": claude_code.menu,
    "codex": agents.codex,
    "opencode": agents.opencode,
    "gemini": agents.gemini,
    "copilot": agents.copilot,
    "library-skills": consumers.library_skills,
    "skills-npm": consumers.skills_npm,
    "intent": consumers.intent,
    "skills-cli": consumers.skills_cli,
}


def ask(name: str, version: str, question: Question) -> list[Answer]:
    """The client's own listing, without built-in and disabled skills. The world is not changed."""
    with real_client(name, version, question) as client:
        try:
            answers = _LISTINGS[name](client)
        except OSError as error:
            raise client.failure(f"could not be run ({error})") from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise client.failure(f"gave a reply that cannot be read ({error!r})") from error
    return sorted(answers, key=lambda answer: (answer.name, str(answer.folder)))
