"""Extensions in the Agent Plugins format, whose skills Qwen Code holds to the spec."""

import re

from pytest_skills.base.paths import within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.qwen.reader import read_fields
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.frontmatter import typed
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import is_strings, json_object
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.walk import Walk

MANIFEST = "plugin.json"
_SCHEMAS = "https://agent-plugins.org/schemas/"
_SCHEMA = f"{_SCHEMAS}1.0.0/plugin.schema.json"
_PLUGIN_NAME = re.compile(r"(?!.*(?:--|\.\.))[a-z0-9](?:[a-z0-9.-]{0,62}[a-z0-9])?")
_SKILL_NAME = re.compile(r"(?!.*--)[a-z0-9](?:[a-z0-9-]{0,62}[a-z0-9])?")
_TEXTS = ("version", "description", "homepage", "repository", "license")
_LONGEST = {"description": 1024, "compatibility": 500}


def name_in(manifest: Setting) -> str | None:
    """None if the file is absent or of another kind. Raises Rejected."""
    fields = json_object(manifest.files, manifest.file)
    schema, name, author = fields.get("$schema"), fields.get("name"), fields.get("author", {})
    if not isinstance(schema, str) or not schema.startswith(_SCHEMAS):
        return None
    is_author = isinstance(author, dict) and {"name", "email", "url"}.issuperset(author)
    demands = (
        ("$schema", schema == _SCHEMA, _SCHEMA),
        ("name", _PLUGIN_NAME.fullmatch(name) if isinstance(name, str) else None, "like my-kit"),
        *((key, isinstance(fields.get(key, ""), str), "text") for key in _TEXTS),
        ("author", is_author and is_strings([*author.values()]), "a name, email and url"),
        ("keywords", is_strings(fields.get("keywords", [])), "a list of texts"),
    )
    for key, is_met, words in demands:
        if not is_met:
            raise manifest.at(key).rejection(
                f"qwen refuses {key} in {manifest}", f"make it {words}"
            )
    return str(name)


def skills(scan: Scan, folder: str) -> list[Candidate]:
    top, accepted = scan.disk.resolve(folder), []
    found = scan.search(f"{folder}/skills", Walk(min_depth=1, max_depth=1))
    for skill in scan.read(found, _read_header):
        if not (within(skill.key, top) and within(skill.file, top)):
            cause = f"a link leads out of the extension, {scan.show(folder)}"
            scan.drop(skill, Problem("link-not-followed", cause, "replace the link with a copy"))
        elif skill.name != skill.folder_name:
            cause = f'the name "{skill.name}" is not its folder\'s, as Agent Plugins demands'
            scan.drop(skill, Problem("bad-frontmatter", cause, f"name it {skill.folder_name}"))
        else:
            accepted.append(skill)
    return accepted


def _read_header(data: bytes) -> Header:
    """No other field has any effect, so the header has none."""
    fields, trouble = read_fields(data)
    for key in ("name", "description", "license", "compatibility", "allowed-tools"):
        value = typed(fields.get(key))
        if (value is None and key in ("name", "description")) or (value == "" and key in _LONGEST):
            raise frontmatter.missing(key)
        if not isinstance(value, str | None):
            raise frontmatter.not_text(key)
        if value and len(value) > _LONGEST.get(key, len(value)):
            raise frontmatter.too_long(key, len(value), _LONGEST[key])
    if not _SKILL_NAME.fullmatch(fields["name"]):
        cause = "the name is not up to 64 lowercase letters, digits and single hyphens"
        raise Rejected("bad-frontmatter", cause, "rename the skill and its folder")
    metadata = fields.get("metadata", {})
    if not isinstance(metadata, dict) or not all(
        isinstance(typed(value), str | None) for value in metadata.values()
    ):
        cause = "metadata is not a mapping of texts, as Agent Plugins demands"
        raise Rejected("bad-frontmatter", cause, "put each of its values in double quotes")
    return Header(str(fields["name"]), str(fields["description"]), {}, trouble)
