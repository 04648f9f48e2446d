"""Run npm, pnpm, Yarn or Bun on a copy of a package."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.archive import NPM_NAME, open_artifact
from pytest_skills.artifacts.build_command import SETTING, BuildCommand
from pytest_skills.artifacts.find import npm_members
from pytest_skills.artifacts.model import Built, Package, Unfinished
from pytest_skills.artifacts.npm import publish_scripts
from pytest_skills.artifacts.npm.dependencies import (
    DEPENDENCY_KEYS,
    dependencies,
    is_installed,
)
from pytest_skills.artifacts.npm.fresh_clone import FreshClone
from pytest_skills.artifacts.npm.packers import (
    Packer,
    declared_packer,
    scripts_switch,
    used_packer,
)
from pytest_skills.artifacts.npm.program import Program, find_program
from pytest_skills.artifacts.npm.release_tools import published_folder
from pytest_skills.artifacts.npm.scripts import outward_step
from pytest_skills.artifacts.npm.second_try import (
    FolderNotMade,
    PublishScriptFailed,
    has_its_skills,
)
from pytest_skills.artifacts.package_copy import copy_member, copy_repository_of
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.process import Finished
from pytest_skills.scratch.copier import make_link
from pytest_skills.scratch.copy import Copy, replace_text
from pytest_skills.scratch.folder import Scratch

_PACK_SCRIPTS = ("prepack", "prepare", "postpack")


def pack_tarball(
    package: Package,
    scratch: Scratch,
    out: Path,
    clone: FreshClone,
    command: BuildCommand | None = None,
    scripts: tuple[str, ...] = (),
    is_publish: bool = True,
) -> Built:
    """Pack in the scratch folder, after `command`, `scripts` and the scripts of a publish."""
    packer = used_packer(package)
    manifest = manifests.read(package.manifest)
    automatic = (*_PACK_SCRIPTS, "prepublishOnly", "prepublish")
    has_scripts = bool(command or scripts or published_folder(package)) or any(
        manifest.string("scripts", script) for script in automatic
    )
    copy = _copy(
        command.widened(package) if command else package, packer, scratch, out, has_scripts
    )
    folder = copy.of(package.folder)
    program = find_program(packer, package, scratch, folder)
    job = _Job(package, packer, program, copy, scratch, clone, has_scripts, is_publish)
    job.notes += _substitutions(package, packer, program)
    _give_version(folder)
    if packer.name == "pnpm":
        _pin_found_version(packer, program, copy)
    if job.is_yarn_berry:
        _prepare_yarn(package, scratch, copy, program, has_scripts)
    clone.install_if_needed(copy, scratch)
    if packer.name == "pnpm":
        _link_siblings(package, copy)
    if command:
        command.run(package, copy, scratch, clone, program.env)
    return job.pack_after(scripts, (SETTING,) if command else ())


@dataclass
class _Job:
    package: Package
    packer: Packer
    program: Program
    copy: Copy
    scratch: Scratch
    clone: FreshClone
    has_scripts: bool
    is_publish: bool
    notes: list[str] = field(default_factory=list)
    # The publish scripts that ran to their end, and the first that did not.
    finished: list[str] = field(default_factory=list)
    unfinished: Unfinished | None = None
    has_failed: bool = False

    @property
    def folder(self) -> Path:
        return self.copy.of(self.package.folder)

    @property
    def is_yarn_berry(self) -> bool:
        return self.packer.name == "yarn" and self.program.major != 1

    def pack_after(self, scripts: tuple[str, ...], done: tuple[str, ...]) -> Built:
        for script in scripts:
            self.run_script(script)
        due = publish_scripts.publish_scripts(self.package, self.is_yarn_berry)
        for script in due:
            # `prepare` is run once, by the packer if that runs it.
            if script != "prepare" or self.packer.name == "yarn" or published_folder(self.package):
                self.run_publish_script(script, self.packer, self.program, self.folder)
        has_script = manifests.read(self.package.manifest).string("scripts", "prepublishOnly")
        if self.is_yarn_berry and has_script and "prepublishOnly" not in due:
            self.notes.append(
                f"`yarn npm publish` does not run {self.package.name}'s prepublishOnly script"
            )
        try:
            artifact = open_artifact(self.pack(), trusted=True)
        except CouldNotCheck:
            if self.unfinished and self.has_failed:
                raise PublishScriptFailed(self.unfinished) from None
            raise
        steps = (*done, *scripts, *self.finished)
        built = Built(artifact, notes=tuple(self.notes), steps=steps, unfinished=self.unfinished)
        if self.unfinished and self.has_failed and not has_its_skills(self.package, built):
            raise PublishScriptFailed(self.unfinished)
        return built

    def run_publish_script(
        self, script: str, packer: Packer, program: Program, folder: Path
    ) -> None:
        """Record a failure and go on, since such a script often holds only tests or a gate."""
        if self.has_failed or not self.is_publish:
            return
        if outward := outward_step(manifests.read(folder / "package.json"), script):
            fix = f'move the steps that make files to "prepack", or name them in {SETTING}'
            refused = Unfinished(script, f"was not run because it runs `{outward}`", fix)
            self.unfinished = self.unfinished or refused
            return
        step = f"`{packer.name} run {script}`"
        command = [program.path, "run", *self.script_options(packer), script]
        env = {**program.env, **publish_scripts.environment()}
        try:
            ended = self.scratch.attempt(step, command, folder, env)
        except CouldNotCheck as error:
            late = f"passed the time limit of {self.scratch.seconds:g} seconds"
            raise PublishScriptFailed(Unfinished(script, late, error.fix)) from error
        if ended.status == 0:
            self.finished.append(script)
            return
        self.clone.start_again_if_uninstalled(self.package, self.copy)
        fix = self.failure(step, ended).fix
        failed = f"failed with status {ended.status}"
        self.unfinished = Unfinished(script, failed, fix, self.scratch.last_lines(ended))
        self.has_failed = True

    def run_script(self, script: str) -> None:
        options = self.script_options(self.packer)
        step = f"`{self.packer.name} run {script}`"
        command = [self.program.path, "run", *options, script]
        self.run(step, command, self.folder, self.program, runs_scripts=True)

    def pack(self) -> Path:
        published = published_folder(self.package)
        if not published:
            return self.pack_with(self.packer, self.program, self.folder)
        folder = Path(os.path.normpath(self.folder / published.path))
        not_made = FolderNotMade(
            f"{published.publisher} publishes {self.package.name} from {published.path}, "
            f'its "{published.setting}", which has no package.json',
            f"set {SETTING} to the command that makes {published.path}",
            published.at,
        )
        if published.publisher == "pnpm":
            try:
                return self.pack_with(self.packer, self.program, self.folder)
            except CouldNotCheck as error:
                is_unmade = not os.path.isfile(folder / "package.json")
                is_cause = not self.pack_scripts() or "package.json" in error.message
                raise not_made if is_unmade and is_cause else error from None
        # Lerna runs the scripts of the package, and the others only those of the folder.
        is_lerna = published.publisher == "Lerna"
        for script in self.pack_scripts() if is_lerna else ():
            if script not in self.finished:
                self.run_script(script)
        if not (folder.is_relative_to(self.copy.top) and os.path.isfile(folder / "package.json")):
            raise not_made
        _give_version(folder)
        npm = Packer("npm")
        program = find_program(npm, self.package, self.scratch, folder)
        manifest = manifests.read(folder / "package.json")
        if is_lerna and manifest.table("scripts"):
            replace_text(manifest.path, json.dumps({**manifest.data, "scripts": {}}, indent=2))
        elif manifest.string("scripts", "prepublishOnly") and publish_scripts.are_run(self.package):
            self.run_publish_script("prepublishOnly", npm, program, folder)
        return self.pack_with(npm, program, folder)

    def pack_scripts(self) -> list[str]:
        """Those that run before the files are listed."""
        manifest = manifests.read(self.package.manifest)
        names = () if scripts_switch(self.package) else ("prepare", "prepack")
        return [name for name in names if manifest.string("scripts", name)]

    def pack_with(self, packer: Packer, program: Program, folder: Path) -> Path:
        packed = self.scratch.folder / "packed"
        packed.mkdir()
        arguments = _arguments(packer.name, program.major, packed) + self.script_options(packer)
        if packer.name == "npm" and not self.has_scripts:
            arguments.append(f"--cache={self.scratch.folder / 'npm-cache'}")
        if packer.name == "bun" and self.has_scripts and not scripts_switch(self.package):
            arguments.append(f"--config={self.bunfig_with_scripts()}")
        step = f"`{packer.pack_command}`"
        manifest = manifests.read(folder / "package.json")
        runs_scripts = any(manifest.string("scripts", script) for script in _PACK_SCRIPTS)
        self.run(step, [program.path, *arguments], folder, program, runs_scripts)
        tarballs = list(packed.glob("*.tgz"))
        if len(tarballs) != 1:
            message = f"{step} made {len(tarballs)} tarballs for {self.package.name}"
            raise CouldNotCheck(message, f"make {step} give one {self.package.place}")
        return tarballs[0]

    def script_options(self, packer: Packer) -> list[str]:
        """The result must not depend on the settings of whoever runs the check."""
        options = {"npm": ["--ignore-scripts=false"], "pnpm": ["--config.ignore-scripts=false"]}
        return [] if scripts_switch(self.package) else options.get(packer.name, [])

    def bunfig_with_scripts(self) -> Path:
        """Bun has no option that overrides the user's `ignore-scripts`, but its settings do."""
        own = manifests.read(self.package.workspace / "bunfig.toml")
        text = own.text
        if "install" not in own.data:
            text += "\n[install]\n"
        if "ignoreScripts" not in text:
            text = re.sub(r"(?m)^\[install\].*", r"\g<0>\nignoreScripts = false", text)
        path = self.scratch.folder / "bunfig.toml"
        path.write_text(text, encoding="utf-8")
        return path

    def run(
        self, step: str, command: list[str], folder: Path, program: Program, runs_scripts: bool
    ) -> None:
        finished = self.scratch.attempt(step, command, folder, program.env)
        if finished.status != 0:
            if runs_scripts:
                self.clone.start_again_if_uninstalled(self.package, self.copy)
            raise self.failure(step, finished)

    def failure(self, step: str, finished: Finished) -> CouldNotCheck:
        fix = f"make {step} succeed {self.package.place}"
        return self.clone.failure(self.package, self.copy, self.scratch, step, finished, fix)


def _substitutions(package: Package, packer: Packer, program: Program) -> list[str]:
    """Say so if the packer is not the one that the repository asks for."""
    declared, start = declared_packer(package), f"{package.name} was packed with {packer.name}"
    if declared.name != packer.name:
        file = package.shown(declared.declared_in or package.manifest)
        return [f"{start}: {file} points to {declared.name}, which is not installed"]
    if packer.pinned and program.version not in ("", packer.pinned):
        return [f"{start} {program.version}, not with the {packer.pinned} that it pins"]
    return []


def _pin_found_version(packer: Packer, program: Program, copy: Copy) -> None:
    """pnpm 10 hides its settings from scripts, where it would seek the pinned version again."""
    if packer.key == "packageManager" and packer.declared_in and packer.pinned != program.version:
        manifest = manifests.read(copy.of(packer.declared_in.parent) / "package.json")
        pinned = {**manifest.data, "packageManager": f"pnpm@{program.version}"}
        replace_text(manifest.path, json.dumps(pinned, indent=2))


def _give_version(folder: Path) -> None:
    """Some workspaces set versions only as they release."""
    manifest = manifests.read(folder / "package.json")
    if manifest.data and not manifest.get("version"):
        replace_text(manifest.path, json.dumps({**manifest.data, "version": "0.0.0"}, indent=2))


def _copy(package: Package, packer: Packer, scratch: Scratch, out: Path, has_scripts: bool) -> Copy:
    """No more than is needed: npm reads all of node_modules if it is there."""
    manifest = manifests.read(package.manifest)
    if (
        has_scripts
        or manifest.get("bundleDependencies")
        or manifest.get("bundledDependencies")
        or manifest.get("publishConfig", "directory")
        or (packer.name == "pnpm" and _has_pnpm_hooks(package))
    ):
        return copy_repository_of(package, scratch, "all", out)
    if packer.name == "yarn":
        return copy_repository_of(package, scratch, "none", out)
    return copy_member(package, scratch, "siblings" if packer.name == "pnpm" else "none", out)


def _has_pnpm_hooks(package: Package) -> bool:
    settings = manifests.read(package.workspace / "pnpm-workspace.yaml").data
    hooks = settings.keys() & {"pnpmfile", "configDependencies"}
    return bool(hooks) or any(package.workspace.glob(".pnpmfile.*"))


def _arguments(name: str, major: int | None, packed: Path) -> list[str]:
    tarball = str(packed / "package.tgz")
    if name == "bun":
        return ["pm", "pack", "--destination", str(packed)]
    if name == "yarn":
        return [
            "pack",
            *(["--non-interactive", "--filename"] if major == 1 else ["--out"]),
            tarball,
        ]
    arguments = ["pack", f"--pack-destination={packed}"]
    if name == "npm":
        arguments += ["--dry-run=false", "--loglevel=error", "--logs-max=0", "--no-update-notifier"]
    return arguments


def _link_siblings(package: Package, copy: Copy) -> None:
    """Where nothing is installed, make the links through which pnpm resolves `workspace:`."""
    manifest = manifests.read(package.manifest)
    wanted = {
        name
        for key in DEPENDENCY_KEYS
        for name, version in manifest.table(key).items()
        if str(version).startswith("workspace:")
    }
    node_modules = copy.of(package.folder) / "node_modules"
    if not wanted or os.path.lexists(node_modules):
        return
    for member in sorted({package.workspace, *npm_members(package.workspace)}):
        name = manifests.read(member / "package.json").string("name")
        link = node_modules / name
        is_copied = member.resolve().is_relative_to(copy.original)
        if name in wanted and is_copied and NPM_NAME.fullmatch(name) and not link.exists():
            link.parent.mkdir(parents=True, exist_ok=True)
            make_link(str(copy.of(member)), str(link), str(member))


def _prepare_yarn(
    package: Package, scratch: Scratch, copy: Copy, program: Program, has_scripts: bool
) -> None:
    """Yarn 2 and later run no script in a project that they have not installed."""
    workspace = copy.of(package.workspace)
    lock = workspace / "yarn.lock"
    if not lock.exists():
        # Marks the project's root. Yarn never packs it.
        lock.touch()
    if has_scripts and not is_installed(package) and not dependencies(package):
        env = {**program.env, "YARN_ENABLE_IMMUTABLE_INSTALLS": "0", "YARN_ENABLE_NETWORK": "0"}
        scratch.attempt(
            "`yarn install`", [program.path, "install", "--mode=skip-build"], workspace, env
        )
