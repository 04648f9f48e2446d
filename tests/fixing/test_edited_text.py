"""An edit changes the lines concerned, and leaves the others byte for byte."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from pytest_skills.base.edits import (
    AppendItem,
    AppendLine,
    DeleteLine,
    MendJson,
    QuoteValues,
    ReplaceText,
    Resave,
    SetKey,
)
from pytest_skills.editing.content import edited
from pytest_skills.editing.errors import CannotEdit

FILES = AppendItem("/package.json", ("files",), "skills")
INTERNAL = SetKey("/SKILL.md", ("metadata", "internal"), True)
POLICY = SetKey("/a.yaml", ("policy", "on"), False)
DATA = AppendItem("/pyproject.toml", ("tool", "setuptools", "package-data", "kit"), "x/*")
MEND = MendJson("/a.json")
CHANGES = [
    (FILES, '{"files": ["a"]}', '{"files": ["a", "skills"]}'),
    (FILES, '{"files": []}', '{"files": ["skills"]}'),
    (FILES, '{"files": ["skills"]}', '{"files": ["skills"]}'),
    (FILES, '{\n\t"files": [\n\t\t"a"\n\t]\n}', '{\n\t"files": [\n\t\t"a",\n\t\t"skills"\n\t]\n}'),
    (FILES, '{\n  "a": "//" // why\n}', '{\n  "a": "//", // why\n  "files": ["skills"]\n}'),
    (FILES, '{\n  "a": 1,\n}', '{\n  "a": 1,\n  "files": ["skills"],\n}'),
    (SetKey("/a.json", ("a", 1, "b"), "é"), '{"a":[0,{"b" : 1}]}', '{"a":[0,{"b" : "é"}]}'),
    (MEND, '{\n"a": [1,],\n"b": 2,\n}\n', '{\n"a": [1],\n"b": 2\n}\n'),
    (MEND, '{\n"a": "x"\n"b": 2\n}', '{\n"a": "x",\n"b": 2\n}'),
    (MEND, '{"a": ["}",\n', '{"a": ["}"]}\n'),
    (INTERNAL, "---\na: 1 # x\n---\nB\n", "---\na: 1 # x\nmetadata:\n  internal: true\n---\nB\n"),
    (
        INTERNAL,
        "---\nmetadata:\n    a: b\nz: 1\n---\n",
        "---\nmetadata:\n    internal: true\n    a: b\nz: 1\n---\n",
    ),
    (INTERNAL, "---\nmetadata:\nz: 1\n---\n", "---\nmetadata:\n  internal: true\nz: 1\n---\n"),
    (POLICY, "policy: {a: 1}\n", "policy: {on: false, a: 1}\n"),
    (POLICY, "policy:\n  on: true # x\n", "policy:\n  on: false # x\n"),
    (POLICY, "a: 1\n# x", "a: 1\n# x\npolicy:\n  on: false\n"),
    (
        DATA,
        "[project] # x\na = 1\n",
        '[project] # x\na = 1\n\n[tool.setuptools.package-data]\nkit = ["x/*"]\n',
    ),
    (
        DATA,
        '[tool.setuptools.package-data]\nkit = [\n  "a", # x\n]\n',
        '[tool.setuptools.package-data]\nkit = [\n  "a", # x\n  "x/*",\n]\n',
    ),
    (DeleteLine("/i", 2), "a\nb\nc\n", "a\nc\n"),
    (AppendLine("/i", "c"), "a\nb", "a\nb\nc\n"),
    (ReplaceText("/i", 2, "a/b", "c"), "a/b\n./a/b xa/b a/bc a/b/d\n", "a/b\n./c xa/b a/bc c/d\n"),
]


@pytest.mark.parametrize(("edit", "before", "after"), CHANGES)
def test_only_what_is_meant_changes(edit, before, after):
    assert edited(before.encode(), edit).decode() == after
    if "\n" in before:
        mark = "" if edit == MEND else "\ufeff"
        from_windows = ("\ufeff" + before.replace("\n", "\r\n")).encode()
        assert edited(from_windows, edit).decode() == mark + after.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("description: Use when: x", 'description: "Use when: x"'),
        ('description: a: "b" it\'s', "description: 'a: \"b\" it''s'"),
        ('description: "say "hi" now"', "description: 'say \"hi\" now'"),
        ("description: a: b\n  c\nz: 1", 'description: "a: b\n  c"\nz: 1'),
        ("description: Fixes #12", 'description: "Fixes #12"'),
        ("argument-hint: [a] [b]", 'argument-hint: "[a] [b]"'),
        ("metadata:\n  a: b: c\n  d: 1", 'metadata:\n  a: "b: c"\n  d: 1'),
        ("description: Fine # a comment\ntools: [a]", None),
        ("description: >\n  a: b", None),
    ],
)
def test_quoting_keeps_the_words(line, quoted):
    result = edited(f"---\n{line}\n---\nx: y: z\n".encode(), QuoteValues("/SKILL.md"))
    assert result.decode() == f"---\n{quoted or line}\n---\nx: y: z\n"


@given(st.text("ab :'\"\\[{*&!%@`,", max_size=12))
def test_any_description_reads_as_written(middle):
    words = f"a: {middle}z"
    result = edited(f"---\ndescription: {words}\n---\n".encode(), QuoteValues("/SKILL.md"))
    assert next(yaml.safe_load_all(result)) == {"description": words}


@given(
    st.dictionaries(st.text(max_size=3), st.lists(st.text(max_size=3))), st.sampled_from([None, 2])
)
def test_any_json_gains_just_the_item(value, indent):
    result = edited(json.dumps(value, indent=indent).encode(), FILES)
    assert json.loads(result) == {**value, "files": ["skills"]}


@pytest.mark.parametrize("content", ["\n\n---\né".encode("utf-8-sig"), "---\né".encode("utf-16")])
def test_a_file_is_saved_so_that_it_starts_with_its_frontmatter(content):
    assert edited(content, Resave("/SKILL.md")) == "---\né".encode()


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        (FILES, '{"files": "a"}'),
        (FILES, '{"files": ['),
        (MEND, "{a: 1}"),
        (INTERNAL, "No frontmatter"),
        (INTERNAL, "---\nmetadata: text\n---\n"),
        (DATA, "tool = 1"),
        (ReplaceText("/i", 1, "a", "b"), "aa"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused(edit, text):
    with pytest.raises(CannotEdit):
        edited(text.encode(), edit)
