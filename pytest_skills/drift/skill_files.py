"""Ways to write a SKILL.md on which clients disagree. NAME and ABOUT stand for its two fields."""

from collections.abc import Callable
from random import Random

NAMES = (
    *("", "name:", 'name: ""', 'name: " "', "name: null", "name: ~", "Name: NAME", "name:NAME"),
    *('name: "NAME"', "name: 'NAME'", 'name: " NAME "', "name:   NAME  ", "name:\tNAME"),
    *("name : NAME", '"name": NAME', "name: NAME # why", "name: NAME#1", "name:\n  NAME"),
    *("name: >\n  NAME", "name: |\n  NAME", "name: >-\n  NAME", "name: &id NAME"),
    *("name: My NAME", "name: my  NAME", "name: NAME_v2.1", "name: Big-NAME", "name: -NAME"),
    *("name: _NAME", "name: kit:NAME", "name: kit: NAME", "name: kit/NAME", "name: <NAME>"),
    *("name: NAME?", "name: NAME (new)", "name: NAME-é", "name: 技能-NAME", "name: NAME--x"),
    *("name: 123", "name: 007", "name: 1.10", "name: 1e3", "name: 0x1F", "name: 1_000"),
    *("name: true", "name: yes", "name: off", "name: 2024-01-15", "name: 12:30", 'name: "123"'),
    *("name: [NAME]", "name: [NAME, x]", "name: {a: NAME}", "name: !!str 42"),
    *("name: first\nname: NAME", f"name: {'n' * 64}", f"name: {'n' * 65}", f"name: {'n' * 300}"),
)

DESCRIPTIONS = (
    *("", "description:", 'description: ""', 'description: "  "', "description: null"),
    *("description: ~", "description: 42", "description: 1.50", "description: true"),
    *("description: no", "description: 2024-01-15", "Description: ABOUT", "description:ABOUT"),
    *('description: "ABOUT"', "description: 'ABOUT'", "description:\tABOUT"),
    *("description: >\n  ABOUT", "description: >-\n  ABOUT\n  and more", "description: >"),
    *("description: |\n  ABOUT\n\n  Use when: asked", "description: |+\n  ABOUT\n"),
    *("description: >\n\tABOUT", "description: |\nABOUT", "description: > ABOUT"),
    *("description:\n  ABOUT", "description: ABOUT\n  and more", "description: ABOUT\nand more"),
    *("description: ABOUT\n\tand more", 'description: "ABOUT\n  and more"'),
    *('description: "ABOUT\nand more"', "description: ABOUT\n  use when: asked"),
    *("description: ABOUT. Use when: asked", "description: ABOUT. Use when: asked\n  and more"),
    *("description: ABOUT. Use for:", "description: ABOUT. Use for:\n  - a\n  - b"),
    *('description: ABOUT. Say: "go"', "description: ABOUT. It's: C:\\dir"),
    *("description: ABOUT. When: a # b", "description: ABOUT at https://example.com/a"),
    *("description: ABOUT # and more", "description: ABOUT in C#", "description: # ABOUT"),
    *("description: ABOUT --- and more", 'description: "ABOUT --- and more"'),
    *("description: |\n  ABOUT\n  ---\n  more", 'description: "ABOUT" and more'),
    *('description: "ABOUT', "description: 'ABOUT's'", "description: 'ABOUT''s'"),
    *('description: "ABOUT "a" b"', 'description: "ABOUT \\d"', 'description: "ABOUT \\u00e9\\n"'),
    *('description: "ABOUT": more', "description: [ABOUT]", "description: [beta] ABOUT"),
    *("description: [ABOUT", "description: {a: ABOUT}", "description: {{ABOUT}} too"),
    *("description:\n  - ABOUT", "description:\n  what: ABOUT", "description: - ABOUT"),
    *("description: *ABOUT*", "description: **ABOUT**: more", "description: &a ABOUT"),
    *("description: @ABOUT", "description: `ABOUT`", "description: %ABOUT", "description: !ABOUT"),
    *("description: ? ABOUT", "description: <b>ABOUT</b>", "description: ABOUT é 🚀"),
    *("description: ABOUT\ttabbed", "description: ABOUT \x07", "description: ABOUT\xa0more"),
    "description: first\ndescription: ABOUT",
    *(f"description: {'d' * length}" for length in (1024, 1025, 3000)),
    f"description: {'🚀' * 600}",
)

EXTRAS = (
    *("license: MIT", "version: 1.0", "x: 1\nx: 2", "# a comment", "", "  ", "\t", "stray words"),
    *("tags: [a, b]", "tags:\n- a\n- b", "tags:\n\t- a", "tags:\n\t- a\n\t- b", "tags: [a, b"),
    *("metadata:", "metadata: text", "metadata: [a]", "metadata: {}", "metadata: null"),
    *("metadata:\n  name: inner", "metadata:\n  a: 1\n  a: 2", "metadata:\n\tauthor: me"),
    *("metadata:\n  short-description: [a]", "metadata:\n  short-description: Short"),
    *("metadata:\n  note: use when: asked", "metadata:\n  internal: true", " indented: 1"),
    *("argument-hint: [file]", "argument-hint: [a] [b]", "argument-hint: <file>"),
    *('argument-hint: "[file]"', "argument-hint: 3", "argument-hint:", "argument-hint: <a: b>"),
    *("allowed-tools: Read, Bash(git:*)", "allowed-tools: [Read, Grep]", "allowed-tools: [1]"),
    *("allowed-tools: *", "allowed-tools:", "allowed-tools: 3", "allowed-tools:\n  a: b"),
    *(
        f"{key}: {value}".rstrip()
        for key in ("disable-model-invocation", "user-invocable")
        for value in ("true", "false", '"true"', '"false"', "yes", "no", "False", "1", "")
    ),
    *("paths: src/**", 'paths: "**"', "paths: **/*.ts", "paths: []", 'paths: ["*.md", "**"]'),
    *("when_to_use: When asked: always", "when-to-use: When asked: always", "model: [a]"),
    *("a: &x 1\nb: *x", "b: *nowhere", "a: &x {k: v}\n<<: *x", "tag: !custom x", "1: one"),
)

BODIES = ("Do it.\n", "# Title\n\nDo it.\n", "", "\n\n## Steps: one\n", "---\n\nA rule.\n")

# FIELDS is the frontmatter, BODY what follows it.
FRAMES = (
    *("--- \nFIELDS\n--- \nBODY", "---\t\nFIELDS\n---\nBODY", "\n---\nFIELDS\n---\nBODY"),
    *(" ---\nFIELDS\n---\nBODY", "---\nFIELDS\n ---\nBODY", "---\nFIELDS\n---", "---\nFIELDS\n"),
    *("---\nFIELDS\n\nBODY", "---\nFIELDS\n...\nBODY", "---\nFIELDS\n----\nBODY"),
    *("----\nFIELDS\n---\nBODY", "---\nFIELDS\n--- end\nBODY", "---yaml\nFIELDS\n---\nBODY"),
    *("---\n\nFIELDS\n\n---\nBODY", "<!-- note -->\n---\nFIELDS\n---\nBODY", "FIELDS\n---\nBODY"),
    *("+++\nFIELDS\n+++\nBODY", "---\n---\nBODY", "---\n\n---\nBODY", "---\nwords\n---\nBODY"),
    *("---\n- a\n---\nBODY", "---\n---\nFIELDS\n---\nBODY", "BODY", ""),
)

ENCODINGS: tuple[Callable[[str], bytes], ...] = (
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r").encode(),
    lambda text: ("\ufeff" + text).encode("utf-16-le"),
    lambda text: ("\ufeff" + text).encode("utf-16-be"),
    lambda text: f"{text}caf\xe9\n".encode("latin-1", "replace"),
)


def odd_skill(random: Random, name: str, about: str) -> bytes:
    """A SKILL.md with about one unusual part, and at times several."""

    def maybe(chance: float, odd: tuple[str, ...], usual: str) -> str:
        return random.choice(odd) if random.random() < chance else usual

    fields = [maybe(0.3, NAMES, "name: NAME"), maybe(0.35, DESCRIPTIONS, "description: ABOUT")]
    if random.random() < 0.1:
        fields.reverse()
    lines = [*filter(None, fields), *([random.choice(EXTRAS)] if random.random() < 0.35 else [])]
    text = maybe(0.12, FRAMES, "---\nFIELDS\n---\nBODY").replace("FIELDS", "\n".join(lines))
    text = text.replace("BODY", random.choice(BODIES))
    text = text.replace("NAME", name).replace("ABOUT", about)
    return random.choice(ENCODINGS)(text) if random.random() < 0.15 else text.encode()
