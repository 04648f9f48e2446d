"""Ask a real client which skills it lists in a world."""

from pytest_skills.real.client import ClientFailed, real_client
from pytest_skills.real.isolation import NeedsNamespaces, namespaces_missing
from pytest_skills.real.probe import probe_named
from pytest_skills.real.question import Answer, Question

__all__ = ["Answer", "ClientFailed", "NeedsNamespaces", "Question", "ask", "namespaces_missing"]


def ask(name: str, version: str, question: Question) -> list[Answer]:
    """The client's own listing, without built-in and disabled skills. The world is not changed."""
    with real_client(name, version, question) as client:
        try:
            answers = probe_named(name).ask(client)
        except OSError as error:
            raise client.failure(f"could not be run ({error})") from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise client.failure(f"gave a reply that cannot be read ({error!r})") from error
    return sorted(answers, key=lambda answer: (answer.name, str(answer.folder)))
