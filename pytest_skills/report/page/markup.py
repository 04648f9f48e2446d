"""The templates' environment, in which other people's text stays text."""

import re

import jinja2
from markupsafe import Markup, escape

from pytest_skills.base.text import count, printable

_CODE_SPAN = re.compile(r"`([^`\n]+)`")


def environment() -> jinja2.Environment:
    """Return an environment that escapes every value, and spells out control characters."""
    made = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        finalize=_inert,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    made.filters |= {"prose": _prose, "counted": count}
    return made


def _inert(value: object) -> object:
    if type(value) is not str or value.isprintable():
        return value
    return "\n".join(map(printable, value.split("\n")))


def _prose(text: str) -> Markup:
    """Return one of our sentences, with what it has in backticks set as code."""
    return Markup(_CODE_SPAN.sub(r"<code>\1</code>", str(escape(_inert(text)))))
