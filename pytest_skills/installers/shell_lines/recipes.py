"""Sorts a page's shell lines into the ways of installing that they give."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pytest_skills.base.paths import basename, parent, within
from pytest_skills.discovery.file_tree import File, Folder, Symlink
from pytest_skills.installers.commands.page import Passage
from pytest_skills.installers.shell_lines.destinations import Destination, destination_of
from pytest_skills.installers.shell_lines.programs import PROJECT, Machine, Step, TooMuch, shown
from pytest_skills.installers.shell_lines.reading import (
    ASSUMED,
    PLACEHOLDER,
    Reader,
    Source,
    Unsupported,
)
from pytest_skills.installers.shell_lines.words import Command, commands_in, literal

_MAX_STEPS = 300
_MAX_FOLDERS = 20_000
_TOUCHES_FILES = re.compile(
    r"\b(?:clone|submodule|cp|mv|ln|curl|wget|cd|mkdir)\s|^\s*(?:export )?\w+=", re.M
)
_SKILLS_FOLDER = re.compile(
    r"(?:\.[a-z][\w-]+|(?i:\$\{?\w+_(?:home|dir)\}?|path/to/your))[/\\](?:[\w-]+[/\\])?skills?\b"
)
_IN_A_SKILLS_FOLDER = re.compile(r"(?i)/skills?(?:/|$)|skills?[-_ ](?:dir|folder|path|home|root)")
_IN_A_PLUGINS_FOLDER = re.compile(r"/\.[^/]+/(?:[^/]+/)?(?:plugins|extensions)(?:/|$)")
_WINDOWS = re.compile(
    r"(?i)\b(?:Copy-Item|Move-Item|Invoke-WebRequest|iwr|xcopy|robocopy|mklink|Expand-Archive)\b"
    r"|-ItemType\s+(?:SymbolicLink|Junction)|\$env:|%USERPROFILE%|\.\w+\\skills"
)
_COPIES = re.compile(
    r"(?i)\b(?:clone|cp|mv|ln|curl|wget|copy|move|iwr|xcopy|robocopy|mklink|rsync|unzip|tar)\b"
    r"|Invoke-WebRequest|Expand-Archive|SymbolicLink|Junction|submodule add"
)
_CONTROL = ("for", "while", "if", "case", "until")
_OTHER_COPIERS = ("rsync", "unzip", "tar", "find", "xargs", "scp", "svn", "stow", "ditto")
_SCRIPT = re.compile(
    r"\S*/\S+|(?:ba|z)?sh |make\b|just |(?:npm|pnpm|yarn|bun) (?:run|build)|node |python|uv run"
)
_ALTERNATIVE = re.compile(r"(?im)^\W*(?:or\b|option|alternativ|method|\u6216|\u65b9\u5f0f)")
_NOT_INSTALLING = re.compile(
    r"(?i)uninstall|remov|updat|upgrad|migrat|contribut|troubleshoot|creat|your own|backup"
)
_STARTS_A_NEW_SKILL = re.compile(r"(?i)template|\b(?:my|your|new)[-_][\w-]+[/\"']*$")


@dataclass(eq=False)
class Recipe:
    """The lines that put this repository's skills in one folder of one agent."""

    destination: Destination
    # The first of them that writes there.
    command: Command
    # With the lines that prepare for them.
    steps: list[Step] = field(default_factory=list)
    own_steps: list[Step] = field(default_factory=list)
    # The files and folders that the lines take, from the repository's top.
    taken: list[str] = field(default_factory=list)
    written: set[str] = field(default_factory=set)
    is_for_any_one_skill: bool = False
    # Why it cannot be simulated, if it cannot.
    obstacle: str = ""

    def run(self, machine: Machine) -> None:
        """Carry out the lines on an empty home, in which the agent's folder exists."""
        if self.destination.is_for_skills or self.destination.is_for_other_things:
            machine.make_folder(self.destination.folder)
        machine.run(self.steps)


def skill_files(machine: Machine, path: str) -> Iterator[tuple[str, File]]:
    """Yield each SKILL.md, in any capitals, at or below the path. Links are followed."""
    waiting: list[tuple[str, tuple[Folder, ...]]] = [(path, ())]
    for _ in range(_MAX_FOLDERS):
        if not waiting:
            return
        path, above = waiting.pop()
        node = machine.follow(path)
        if isinstance(node, File) and basename(path).lower() == "skill.md":
            yield path, node
        elif isinstance(node, Folder) and node not in above:
            waiting += [
                (f"{path}/{name}", (*above, node))
                for name, child in node.children.items()
                if not isinstance(child, File) or name.lower() == "skill.md"
            ]
    raise TooMuch


def recipes_in(
    passages: list[Passage], source: Source, owners: Mapping[str, str], page_folder: str
) -> list[Recipe]:
    """Return the ways of a page, in its order. `owners` names the agent of each folder."""
    blocks = list(_blocks(passages))
    page = _Page(source, owners, page_folder)
    for block, upkeep in blocks:
        if not upkeep:
            page.read(block)
    recipes = page.ways()
    if any(upkeep and _COPIES.search(block.text) for block, upkeep in blocks):
        known = {step.command.text for recipe in recipes for step in recipe.own_steps}
        known |= {recipe.command.text for recipe in recipes}
        others = _in_upkeep(blocks, _Page(source, owners, page_folder))
        recipes += [recipe for recipe in others if recipe.command.text not in known]
    return sorted(recipes, key=lambda recipe: recipe.command.line)


def _blocks(passages: list[Passage]) -> Iterator[tuple[Passage, str]]:
    """Yield each piece of code, with its heading if that is not about installing."""
    heading = ""
    for passage in passages:
        if passage.kind == "heading":
            heading = passage.text if passage.level > 1 else ""
        elif passage.kind in ("block", "span"):
            is_upkeep = _NOT_INSTALLING.search(heading) and not re.search(r"(?i)\binstall", heading)
            yield passage, heading if is_upkeep else ""


def _in_upkeep(blocks: list[tuple[Passage, str]], page: "_Page") -> Iterator[Recipe]:
    """Yield the ways under headings such as "Update". An empty home is no fair test of them."""
    headings: dict[Recipe, str] = {}
    for block, upkeep in blocks:
        count = len(page.recipes)
        page.read(block)
        headings |= dict.fromkeys(page.recipes[count:], upkeep)
    for recipe in page.ways():
        if (heading := headings[recipe]) and not _STARTS_A_NEW_SKILL.search(recipe.command.text):
            recipe.obstacle = f'it is under "{heading}", and may rely on an earlier install'
            yield recipe


class _Page:
    def __init__(self, source: Source, owners: Mapping[str, str], folder: str) -> None:
        self._source, self._owners = source, owners
        self._reader = Reader(source, folder)
        self.recipes: list[Recipe] = []
        nothing = Command(0, [], "", "", "", "")
        self._shared = [Step(nothing, "clone", target=f"{ASSUMED}/{min(source.names)}")]
        # Every step so far has run here, so that a later line finds what an earlier one made.
        self._seen = source.new_machine()
        self._seen.run(self._shared)
        self._open: dict[Destination, Recipe] = {}
        self._script = ""
        self._count = 0
        # Where each way that ends outside a known skills folder puts the skills.
        self._elsewhere: dict[Recipe, str] = {}

    def ways(self) -> list[Recipe]:
        """Return the recipes, less those that only fetch what another one installs."""

        def is_staging(recipe: Recipe, folder: str) -> bool:
            steps = (s for other in self.recipes if other is not recipe for s in other.own_steps)
            return any(within(posixpath.join(s.cwd, p), folder) for s in steps for p in s.sources)

        staging = {r for r, folder in self._elsewhere.items() if is_staging(r, folder)}
        return [recipe for recipe in self.recipes if recipe not in staging]

    def read(self, block: Passage) -> None:
        if not (_TOUCHES_FILES.search(block.text) or _SKILLS_FOLDER.search(block.text)):
            return
        commands = list(commands_in(block.text, block.line))
        self._open = {}
        self._reader.start_block()
        control = next((c.words[0] for c in commands if c.words[0] in _CONTROL), None)
        for command in commands:
            if _ALTERNATIVE.search(command.comment):
                self._open = {}
            try:
                if _WINDOWS.search(command.text):
                    raise Unsupported("it is written for PowerShell or cmd")
                if (control and _COPIES.match(command.text)) or (
                    control and "clone" in command.text
                ):
                    raise Unsupported(f"we do not simulate `{control}`")
                if command.after != "||":
                    self._read_command(command)
            except Unsupported as reason:
                self._give_up(command, block, str(reason))
            except TooMuch:
                self._give_up(command, block, "it makes more folders than we simulate")

    def _read_command(self, command: Command) -> None:
        if command.words[0] in _OTHER_COPIERS:
            self._script = command.words[0]
            raise Unsupported(f"we do not simulate this use of `{command.words[0]}`")
        step = self._reader.step(command, self._seen)
        if step is None:
            if _SCRIPT.match(command.text) and "=" not in command.words[0]:
                self._note_script(command)
            return
        self._count += 1
        if self._count > _MAX_STEPS:
            raise Unsupported(f"we simulate only the first {_MAX_STEPS} commands of a page")
        if step.program in ("mkdir", "rm"):
            self._share(step)
        else:
            self._place(step)

    def _note_script(self, command: Command) -> None:
        self._script = command.text
        for recipe in self._open.values():
            folder = recipe.destination.folder
            is_there = within(self._reader.cwd, folder) or shown(folder) in command.text
            if is_there and re.search(r"(?i)setup|install|build|link|sync|^make", command.text):
                recipe.obstacle = f"`{command.text}` comes after it, and we run no program"

    def _give_up(self, command: Command, block: Passage, reason: str) -> None:
        """List a command that we cannot simulate, if it takes our skills to an agent."""
        text = block.text.lower()
        if not (_COPIES.search(command.text) and _SKILLS_FOLDER.search(text)):
            return
        rest = _SKILLS_FOLDER.sub("", text)
        names = {"skills", *self._source.names, *(basename(s).lower() for s in self._source.skills)}
        is_listed = any(r.obstacle == reason and r.command.line >= block.line for r in self.recipes)
        is_towards = _SKILLS_FOLDER.search(command.text) or "$" in command.text
        if is_towards and not is_listed and not names.isdisjoint(re.findall(r"[\w-]+", rest)):
            self.recipes.append(Recipe(Destination("", None), command, obstacle=reason))

    def _share(self, step: Step) -> None:
        """Keep a step that installs nothing, for the lines that follow it."""
        if step.program == "clone":
            self._seen.run([step._replace(program="rm", flags="r", sources=(step.target,))])
            self._shared.append(step._replace(program="rm", flags="r", sources=(step.target,)))
        if step.program != "rm":
            self._seen.run([step])
        is_local = step.program == "mkdir" and any(map(self._destination, step.sources))
        self._shared.append(step._replace(command=step.command._replace(after="")))
        for recipe in self._open.values():
            if not (is_local and not within(step.sources[0], recipe.destination.folder)):
                recipe.steps.append(self._shared[-1])

    def _destination(self, path: str) -> Destination | None:
        return destination_of(literal(path), self._owners)

    def _place(self, step: Step) -> None:
        step = step._replace(command=step.command._replace(after=""))
        paths = [posixpath.join(step.cwd, source) for source in step.sources]
        earlier = next(
            (
                recipe
                for recipe in reversed(self.recipes)
                if step.program != "download"
                and any(within(path, top) for path in paths for top in recipe.written)
            ),
            None,
        )
        before = self._steps_before(earlier)
        trial = self._source.new_machine()
        aimed = self._destination(step.target)
        if aimed and (aimed.is_for_skills or aimed.is_for_other_things):
            trial.make_folder(aimed.folder)
        trial.run(before)
        taken = self._taken(step, paths, trial)
        trial.written.clear()
        trial.failures.clear()
        trial.run([step])
        arrived = [file for top in trial.written for file, _ in skill_files(trial, top)]
        reached = [found for file in arrived if (found := self._destination(file))]
        destination = aimed if aimed and aimed.is_for_skills else None
        destination = destination or next((d for d in reached if d.is_for_skills), None)
        if not destination and step.program != "clone" and aimed and aimed.is_for_other_things:
            is_a_skill = any(basename(path) == "SKILL.md" for path in taken)
            destination = aimed if arrived or is_a_skill else None
        if step.program == "clone" and not (aimed and aimed.is_for_skills):
            destination = None
        if not destination:
            self._list_if_for_an_agent(step, taken, trial)
            self._share(step)
            return
        recipe = self._open.get(destination)
        if earlier and earlier.destination == destination:
            recipe = earlier
        elif not recipe or self._repeats(step, recipe, trial, taken):
            if not (arrived or self._is_meant_for_a_skill(step, taken, trial, destination)):
                return
            recipe = Recipe(destination, step.command, before)
            self.recipes.append(recipe)
        self._open[destination] = recipe
        recipe.steps.append(step)
        recipe.own_steps.append(step)
        recipe.taken += taken
        recipe.written.update(trial.written)
        recipe.is_for_any_one_skill |= self._reader.has_placeholder
        recipe.obstacle = recipe.obstacle or self._obstacle(step, recipe, trial, bool(arrived))
        self._seen.make_folder(destination.folder)
        if step.program != "mv":
            self._seen.run([step])

    def _list_if_for_an_agent(self, step: Step, taken: list[str], trial: Machine) -> None:
        """List a step that takes our skills to what seems an agent's folder, but no known one."""
        skills = [posixpath.join(skill, "SKILL.md") for skill in self._source.skills]
        if not any(not path or within(skill, path) for path in taken for skill in skills):
            return
        target = literal(step.target).rstrip("/")
        aimed = self._destination(target)
        if (aimed and aimed.agent) or _IN_A_PLUGINS_FOLDER.search(target):
            reason = f"{shown(target)} is no skills folder of an agent that we know"
        elif self._is_some_skills_folder(step, target, trial):
            reason = f"we cannot tell which agent reads {shown(target)}"
        else:
            return
        recipe = Recipe(Destination("", None), step.command, own_steps=[step], obstacle=reason)
        self.recipes.append(recipe)
        self._elsewhere[recipe] = target

    def _is_some_skills_folder(self, step: Step, target: str, trial: Machine) -> bool:
        # A repository that is called "skills" is cloned into a folder of that name.
        folder = parent(target) if step.program == "clone" else target
        if not (found := _IN_A_SKILLS_FOLDER.search(folder)):
            return False
        above = folder[: found.start()]
        if found[0][0] != "/" or any(map(PLACEHOLDER.fullmatch, above.split("/"))):
            return True
        # A copy within the repository, as from a template, installs nothing.
        is_in_clone = trial.origin(above) is not None
        is_in_assumed = within(folder, PROJECT) and any(within(s, ASSUMED) for s in step.sources)
        return not (is_in_clone or is_in_assumed)

    def _steps_before(self, earlier: Recipe | None) -> list[Step]:
        if not earlier:
            return list(self._shared)
        folder = Step(earlier.command, "mkdir", sources=(earlier.destination.folder,))
        return [folder, *earlier.steps, *(s for s in self._shared if s not in earlier.steps)]

    def _taken(self, step: Step, paths: list[str], machine: Machine) -> list[str]:
        if step.program in ("clone", "download"):
            return list(step.sources) or [""]
        # All that a folder holds is that folder, also where a skill is hidden from the pattern.
        folders = (re.sub(r"/\*$", "/", path) for path in paths)
        origins = (machine.origin(match) for path in folders for match in machine.matches(path))
        return [origin for origin in origins if origin is not None]

    def _repeats(self, step: Step, recipe: Recipe, trial: Machine, taken: list[str]) -> bool:
        """Return whether the step installs again what the recipe has, and so is another way."""
        if step.program == "clone":
            return step.target in recipe.written or "" in recipe.taken
        return not recipe.written.isdisjoint(trial.written) and any(
            within(path, top) or within(top, path) for path in taken for top in recipe.taken
        )

    def _is_meant_for_a_skill(
        self, step: Step, taken: list[str], trial: Machine, destination: Destination
    ) -> bool:
        """Return whether a step that brings no SKILL.md still sets out to install a skill."""
        if any(basename(path) == "SKILL.md" or path in self._source.skills for path in taken):
            return True
        is_dangling = any(
            isinstance(trial.node(path), Symlink) and not trial.follow(path)
            for path in trial.written
        )
        target = step.target.rstrip("/")
        is_at_top = destination.folder in (target, parent(target))
        is_of_a_skill = any(within(path, s) for path in taken for s in self._source.skills if s)
        is_flat = any(p.endswith(".md") and parent(p) == destination.folder for p in trial.written)
        is_broken = bool(trial.failures or is_dangling) and not is_of_a_skill
        return (
            step.program == "clone" or is_flat or (is_broken and (is_at_top or "SKILL" in target))
        )

    def _obstacle(self, step: Step, recipe: Recipe, trial: Machine, has_arrived: bool) -> str:
        destination = recipe.destination
        below = literal(step.target).removeprefix(destination.folder).split("/")
        if not destination.agent:
            return f"we do not know which agent reads {shown(destination.folder)}"
        if self._script and (trial.failures or not has_arrived) and step.program != "clone":
            return f"it may need what `{self._script}` makes, and we run no program"
        if any(PLACEHOLDER.fullmatch(part) and not part[0].isalpha() for part in below):
            return "its destination has a placeholder that we cannot fill in"
        if destination.is_for_other_things and not any(map(trial.is_folder, trial.written)):
            return f"it saves the skill's text in {shown(destination.folder)}, and not as a skill"
        return ""
