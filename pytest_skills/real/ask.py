"""Ask a real client which skills it lists in a world, and which it sends its model."""

from collections.abc import Callable
from typing import TypeVar

from pytest_skills.base.errors import SkillsError
from pytest_skills.real.client import ClientFailed, RealClient, real_client
from pytest_skills.real.isolation import NeedsNamespaces, namespaces_missing
from pytest_skills.real.probe import probe_named
from pytest_skills.real.question import Answer, Offer, Question

__all__ = ["Answer", "ClientFailed", "NeedsNamespaces", "Question", "ask", "namespaces_missing"]

T = TypeVar("T")


def ask(name: str, version: str, question: Question) -> list[Answer]:
    """The client's own listing, without built-in and disabled skills. The world is not changed."""
    answers = _put(probe_named(name).ask, name, version, question)
    return sorted(answers, key=lambda answer: (answer.name, str(answer.folder)))


def ask_model(name: str, version: str, question: Question) -> list[Offer]:
    """The list in the client's first request to its model, without built-in skills."""
    read = probe_named(name).ask_model
    if read is None:
        raise SkillsError(f"the real {name} cannot be asked what it sends a model")
    if missing := namespaces_missing():
        need = f"asking what {name} sends its model needs Linux namespaces for a private network"
        raise NeedsNamespaces(f"{need}, but {missing}")
    return _put(read, name, version, question)


def _put(read: Callable[[RealClient], T], name: str, version: str, question: Question) -> T:
    with real_client(name, version, question) as client:
        try:
            return read(client)
        except OSError as error:
            raise client.failure(f"could not be run ({error})") from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise client.failure(f"gave a reply that cannot be read ({error!r})") from error
