"""Turns a page's commands into steps with absolute paths, as its reader would take them."""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.installers.commands.address import parse_address
from pytest_skills.installers.commands.identity import Identity
from pytest_skills.installers.shell_lines.options import PROGRAMS, Arguments, arguments_of
from pytest_skills.installers.shell_lines.programs import HOME, PROJECT, Machine, Step
from pytest_skills.installers.shell_lines.words import Command, expand

# Where the repository lies for lines that take a clone for granted. It is in the home, as most
# clones are, since Cursor follows no link that leads out of both the home and the project.
ASSUMED = f"{HOME}/clones"
PLACEHOLDER = re.compile(
    r"<.*>|\{.*\}|\[[\w -]{4,}\]|\$.+|\.\.\.|\u2026|path|(?i:(?:your|my|some)[-_]?\w.*)"
    r"|(?i:(?:the[-_])?(?:skill|plugin)[-_]?(?:name|folder|dir|id))|NAME|SKILL|USER(?:NAME)?|OWNER"
)
_ANY_REPOSITORY = re.compile(
    r"(?<![a-z])(?:repo(?:sitory)?|url|this|the|your|my|our|git(?:hub|lab)?|clone|fork(?:ed)?"
    r"|skills?|plugin|project|remote|https?|ssh|address|link|name|of|to|here)+(?![a-z])"
)
_RAW = re.compile(
    r"https?://(?:raw\.githubusercontent\.com/([^/]+/[^/]+)|github\.com/([^/]+/[^/]+)/raw)"
    r"/(?:refs/heads/)?([^/]+)/([^?#]+).*"
)


class Source(NamedTuple):
    """The repository whose page is read."""

    identity: Identity
    # The names that a clone's folder may have, in lower case.
    names: frozenset[str]
    # The folders that hold a SKILL.md, from the top.
    skills: tuple[str, ...]
    new_machine: Callable[[], Machine]


class Unsupported(Exception):
    """The text completes the sentence "it is not followed, since ..."."""


class Reader:
    """It keeps the working folder and the variables from one command to the next."""

    def __init__(self, source: Source, page_folder: str) -> None:
        self._source, self._page_folder = source, page_folder
        self.cwd = PROJECT
        self.variables = {"HOME": HOME}
        self._clones: list[str] = []
        self._foreign: list[str] = []
        # Whether this block has cloned the repository, and so has said where its reader stands.
        self._has_cloned = False
        self._has_moved = False
        # Whether the last step stands for any one skill.
        self.has_placeholder = False

    def start_block(self) -> None:
        self._has_cloned = self._has_moved = False

    def step(self, command: Command, machine: Machine) -> Step | None:
        """Return what the command does to files, unless those are not this repository's."""
        self.has_placeholder = False
        name, is_set, value = command.words[0].partition("=")
        if is_set and name.isidentifier():
            self.variables[name] = self._expand(value)[0]
            return None
        program, *words = (word for raw in command.words for word in self._expand(raw))
        if [program, *words[:1]] == ["git", "clone"] or words[:2] == ["repo", "clone"]:
            program, words = "clone", words[words.index("clone") + 1 :]
        if [program, *words[:2]] == ["git", "submodule", "add"]:
            program, words = "clone", words[2:]
        if program in ("cd", "pushd"):
            self._change_folder(words[0] if words else HOME, machine)
        if program not in PROGRAMS:
            return None
        if not (given := arguments_of(program, words)):
            raise Unsupported(f"we do not simulate an option that it gives to {command.words[0]}")
        step = Step(command, program, "".join(given.options), cwd=self.cwd)
        if not given.operands:
            return None
        if program == "clone":
            return self._clone(step, given)
        if program in ("curl", "wget"):
            return self._download(step, given)
        if program in ("mkdir", "rm"):
            return step._replace(sources=tuple(map(self._target, given.operands)))
        return self._transfer(step, given, machine)

    def _expand(self, word: str) -> list[str]:
        return expand(word, {**self.variables, "PWD": self.cwd})

    def _absolute(self, word: str, cwd: str) -> str:
        ending = next((end for end in ("/.", "/") if f"/{word}".endswith(end)), "")
        return "/" + posixpath.normpath(posixpath.join(cwd, word)).strip("/") + ending

    def _target(self, word: str) -> str:
        """Return the path, with whatever stands for the reader's project replaced."""
        found = re.fullmatch(r"((?:[^/]*/)*?)(\.[a-z][^/]*(?:/.*)?)", word)
        if found and found[1] != f"{HOME}/" and not within(found[1], "/tmp"):
            is_in_home = found[1] in ("", "./") and within(self.cwd, HOME) and self._has_moved
            is_own = any(within(self.cwd, clone) for clone in (ASSUMED, *self._clones))
            is_users = re.fullmatch(r"/(?:Users|home)/[^/]+/", found[1]) and "proj" not in found[1]
            if not is_in_home or is_own:
                return self._absolute(found[2], HOME if is_users else PROJECT)
        if re.search(r"(?i)project[\w>}-]*/?$", word) and not within(word, PROJECT):
            return f"{PROJECT}/"
        return self._absolute(word, self.cwd if self._has_moved else PROJECT)

    def _change_folder(self, word: str, machine: Machine) -> None:
        places = (self._absolute(word, cwd).rstrip("/.") for cwd in (self.cwd, PROJECT))
        there = next(filter(machine.is_folder, places), None)
        if not there and basename(word.rstrip("/")).lower() in self._source.names:
            is_foreign = self._absolute(word, self.cwd).rstrip("/") in self._foreign
            there = None if is_foreign else self._assumed()
        self.cwd, self._has_moved = there or self._target(word).rstrip("/") or "/", True

    def _assumed(self) -> str:
        return f"{ASSUMED}/{min(self._source.names)}"

    def _clone(self, step: Step, given: Arguments) -> Step | None:
        url, *folder = given.operands
        if not self._has_moved or any(within(self.cwd, clone) for clone in self._clones):
            self.cwd = PROJECT
        name = basename(url.rstrip("/")).removesuffix(".git")
        target = posixpath.normpath(self._target(folder[0] if folder else name))
        if not self._is_ours(url, given.options.get("b", "")):
            self._foreign.append(target)
            return None
        self._foreign = [other for other in self._foreign if other != target]
        self._clones.append(target)
        self._has_cloned = True
        return step._replace(target=target)

    def _is_ours(self, url: str, ref: str) -> bool:
        identity, address = self._source.identity, parse_address(url)
        if not identity.is_default_branch(ref):
            return False
        if not address:
            return self._stands_for_our_address(url.lower())
        owner, name = address.repository.split("/")[-2:]
        is_unnamed = PLACEHOLDER.fullmatch(owner) or owner in ("user", "username", "owner", "you")
        return identity.is_named_by(address) or bool(is_unnamed and name in self._source.names)

    def _stands_for_our_address(self, word: str) -> bool:
        """Return whether it is a placeholder such as <repo-url>, which names no other project."""
        rest = _ANY_REPOSITORY.sub("", word)
        own = re.findall(r"[a-z]+", " ".join([*self._source.names, *self._source.skills]).lower())
        is_placeholder = re.fullmatch(r"<[^<>]*(?:repo|url)[^<>]*>", word)
        return bool(is_placeholder) and set(re.findall(r"[a-z]+", rest)) <= set(own)

    def _download(self, step: Step, given: Arguments) -> Step | None:
        found = _RAW.fullmatch(given.operands[0])
        if not (found and self._is_ours(f"https://github.com/{found[1] or found[2]}", found[3])):
            return None
        if len(given.operands) > 1:
            raise Unsupported("it downloads several files at once")
        path, options = unquote(found[4]), given.options
        name = options.get("o") or options.get("O", "").strip("-")
        name = name or self._expand(step.command.output)[0]
        if (not name and step.program == "curl" and "O" not in options) or options.get("O") == "-":
            return None
        target = self._target(posixpath.join(options.get("P", ""), name or basename(path)))
        flags = "p" if "p" in options or (step.program == "wget" and "P" in options) else ""
        return step._replace(program="download", flags=flags, sources=(path,), target=target)

    def _transfer(self, step: Step, given: Arguments, machine: Machine) -> Step | None:
        words = [*given.operands, *([given.options["t"]] if "t" in given.options else [])]
        if step.program == "ln" and len(words) == 1:
            words.append(".")
        *words, last = words
        target, sources = self._target(last), []
        for word in words:
            if step.program == "ln" and "s" in step.flags and "r" not in step.flags:
                folder = target if machine.is_folder(target) else parent(target.rstrip("/"))
                if word[:1] != "/" and machine.origin(self._absolute(word, folder)) is not None:
                    sources.append(word)
                    continue
            if not (path := self._find(word, machine)):
                continue
            choices = self._choices(path, machine)
            if choices:
                self.has_placeholder = True
                if basename(target.rstrip("/")) == basename(path.rstrip("/")):
                    target = parent(target.rstrip("/"))
            is_kept = step.program == "ln" and "r" not in step.flags and word[:1] not in "/<${["
            if is_kept and "s" in step.flags and not choices and not word.startswith("path/"):
                # A link keeps a relative path as it is written.
                cwd = path.removesuffix(word.removeprefix("./"))
                step, path = step._replace(cwd=cwd if cwd != path else self.cwd), word
                choices = [m[len(cwd) :] for m in machine.matches(cwd + word) if "*" in word]
            sources += choices or [path]
        if not sources and words and self._may_be_our_folder(words[0], target):
            raise Unsupported(f"we cannot tell which of the repository's folders {words[0]} is")
        return step._replace(sources=tuple(sources), target=target) if sources else None

    def _may_be_our_folder(self, word: str, target: str) -> bool:
        """Return whether a folder that no line makes goes from our clone or archive to an agent."""
        name = basename(word.rstrip("/"))
        if not re.search(r"/skills?(?:/[^/]*)?/?$", target) or re.search(r"\.\w", word):
            return False
        is_unpacked = re.sub(r"-(?:main|master)$", "", name.lower()) in self._source.names
        return not self._foreign and (self._has_cloned or is_unpacked)

    def _find(self, word: str, machine: Machine) -> str | None:
        """Return where a source is, or should be, if it is among this repository's files."""

        def is_there(path: str) -> bool:
            first = machine.matches(path)[0]
            is_ours = machine.node(first) and machine.origin(first) is not None
            return bool(is_ours or self._choices(path, machine))

        here, assumed = self._absolute(word, self.cwd), self._assumed()
        if any(within(here, other) for other in self._foreign):
            return None
        if is_there(here):
            return here
        # `$(pwd)` is a relative path too, where nothing has said which folder that is.
        word = word.removeprefix(f"{self.cwd}/") if word != self.cwd else "."
        is_relative = not word.startswith("/")
        if self._has_cloned and is_relative and not PLACEHOLDER.fullmatch(word.split("/")[0]):
            guesses = [self._absolute(word, cwd) for cwd in (PROJECT, assumed)]
            is_plain = not self._has_moved or machine.origin(self.cwd) is not None
            if is_plain and (machine.origin(here) is not None or any(map(is_there, guesses))):
                return here
        folders = (PROJECT, f"{assumed}/{self._page_folder}", assumed) if is_relative else ()
        guesses = [self._absolute(word, folder) for folder in folders]
        parts = word.split("/")
        is_vague = any(map(PLACEHOLDER.fullmatch, parts[:-1]))
        is_installed = any(re.match(r"\.\w|node_modules$", part) for part in parts[:-1])
        named = [
            self._absolute("/".join(parts[at + 1 :]) or f"../{basename(assumed)}", assumed)
            for at, part in enumerate(parts)
            if part.lower() in self._source.names and not (is_installed and at)
        ]
        tails = ("/".join(parts[at:]) for at in range(1, len(parts)) if is_vague and parts[at])
        vague = [self._absolute(tail, assumed) for tail in tails if tail[0] not in "*."]
        if found := next(filter(is_there, [*guesses, *named, *vague]), None):
            return found
        if any(map(PLACEHOLDER.fullmatch, parts)):
            return None
        if any(within(here, clone) for clone in self._clones) and (
            self._has_moved or not is_relative
        ):
            return here
        in_clones = (path for path in guesses[:1] if machine.origin(path) is not None)
        is_a_skill = basename(word.rstrip("/")) in map(basename, self._source.skills)
        is_plain = is_relative and is_a_skill and not (is_installed or self._foreign)
        is_plain = is_plain and (len(word.strip("./").split("/")) == 1 or parts[0] == "skills")
        return next(in_clones, guesses[-1] if is_plain and not self._has_moved else None)

    def _choices(self, path: str, machine: Machine) -> list[str]:
        """Return the skills that a placeholder at the path's end may stand for."""
        path = path.rstrip("/")
        if machine.node(path) or not PLACEHOLDER.fullmatch(basename(path)):
            return []
        is_open = (step for step in lineage(path) if not PLACEHOLDER.fullmatch(basename(step)))
        folder = next(is_open, "")
        origin = machine.origin(folder) if machine.is_folder(folder) else None
        if origin is None or (not origin and re.match(r"(?i)your|my|some", basename(path))):
            return []
        prefix = f"{origin}/".lstrip("/")
        below = [s[len(prefix) :] for s in self._source.skills if s and s.startswith(prefix)]
        outer = (s for s in below if not any(step in below for step in lineage(parent(s))))
        return [f"{folder}/{skill}" for skill in outer if origin or "/" not in skill]
