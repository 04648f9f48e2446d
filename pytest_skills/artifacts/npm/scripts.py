"""Read what a package's scripts would do, without running them."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.manifests import Manifest

_WORD = re.compile(r"[\w.][\w./:*-]*")
_SHELL_SUFFIXES = ("", ".sh", ".bash", ".ps1", ".cmd")
_OPTIONS = r"(?: -\S+(?: [^-\s]\S*)?){0,6}"
_REACHES_OUT = re.compile(
    r"(?<![\w.-])(?:"
    r"(?:npm|pnpm|yarn|bun|lerna|changeset|nx|jsr|deno|vsce|ovsx|cargo|uv|poetry|pkg-pr-new)"
    rf"{_OPTIONS} (?:npm |release )?(?:publish|unpublish|deprecate|dist-tag|login|adduser)"
    rf"|(?:git|docker){_OPTIONS} (?:push|login)"
    r"|gh (?:auth login|(?:release|pr) (?:create|upload|edit|merge|delete))"
    r"|(?:wrangler|vercel|netlify|firebase)(?: pages)? (?:deploy|publish|login)"
    r"|lerna version|twine upload|aws s3 (?:cp|sync|rm)|sentry-cli (?:releases|sourcemaps upload)"
    r"|curl [^;&|]{0,200}(?:-X ?(?:POST|PUT|DELETE)|--upload-file|-T)"
    r"|(?:semantic-release|release-it|bumpp|gh-pages|clean-publish|scp)(?![./])"
    r")(?![\w:-])"
)
_ONLY_SAYS = re.compile(r"""\b(?:echo|printf) (?:"[^"]*"|'[^']*'|[^;&|])*|^\s*#.*""")
_STARTS_PROGRAM = re.compile(r"(?:\b(?:exec|spawn|run|system|call)\w*\s*[(`]|\$`)([^)`]{0,300}`?)")


def mentions_skills(manifest: Manifest, script: str) -> bool:
    """In the script, or in a script or file that it names."""
    return any("skill" in text.lower() for text, _ in _reached(manifest, script))


def outward_step(manifest: Manifest, script: str) -> str | None:
    """A command behind the script that plainly publishes, pushes or logs in."""
    for text, is_shell in _reached(manifest, script):
        if is_shell:
            commands = [_ONLY_SAYS.sub("", line) for line in text.splitlines()]
        else:
            code = re.sub(r"(?m)^[ \t]*(?://|/?\*|#).*", "", text)
            commands = _STARTS_PROGRAM.findall(code)
        for command in commands:
            if found := _REACHES_OUT.search(" ".join(re.findall(r"""[^\s"'`,[\]]+""", command))):
                return found[0]
    return None


def _reached(manifest: Manifest, script: str) -> Iterator[tuple[str, bool]]:
    """The text of each script and file that it leads to, and whether a shell reads it."""
    names = [f"pre{script}", script, f"post{script}"]
    seen = set()
    while names:
        name = names.pop()
        if name in seen or not (command := manifest.string("scripts", name)):
            continue
        seen.add(name)
        yield command, True
        for word in _WORD.findall(command):
            for other in manifest.table("scripts"):
                if fnmatchcase(other, word):
                    names += [f"pre{other}", other, f"post{other}"]
            file = manifests.read(manifest.path.parent / word)
            yield file.text, file.path.suffix in _SHELL_SUFFIXES
