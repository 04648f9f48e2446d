"""The environment of a project's own command: the user's toolchains, and none of their secrets."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base import process
from pytest_skills.base.secrets import masked

# Any other variable may be a secret, or may move an agent's folders.
_KEPT = re.compile(
    r"LANG|LANGUAGE|LC_\w+|TZ|USER|LOGNAME|SHELL|(HTTPS?|ALL|NO)_PROXY"
    r"|\w*(CA_BUNDLE|CA_CERTS|CERT_FILE|CERT_DIR|CAINFO)|PIP_(CERT|INDEX_URL|FIND_LINKS)"
    r"|UV_(DEFAULT_INDEX|INDEX_URL|NATIVE_TLS)|(NPM_CONFIG|COREPACK_NPM)_REGISTRY"
    r"|RUSTUP_TOOLCHAIN|RUSTC|RUSTFLAGS|CARGO_(BUILD|HTTP|NET|SOURCE|TARGET_\w+_LINKER)\w*"
    r"|GO(ROOT|PROXY|FLAGS|SUMDB|NOSUMDB|PRIVATE|TOOLCHAIN|ENV)|CGO_\w+|JAVA_HOME|CONDA_PREFIX"
    r"|CC|CXX|AR|C(PP|XX)?FLAGS|LDFLAGS|PKG_CONFIG_PATH|(DY)?LD_LIBRARY_PATH|SDKROOT|PYENV_VERSION"
    r"|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|PROGRAMFILES.*|PROCESSOR_ARCHITECTURE",
    re.IGNORECASE,
)
# The variable that names each toolchain's folder, and where that is in the home otherwise.
_TOOLCHAINS = {
    "RUSTUP_HOME": ".rustup",
    "PYENV_ROOT": ".pyenv",
    "VOLTA_HOME": ".volta",
    "ASDF_DATA_DIR": ".asdf",
    "MISE_DATA_DIR": ".local/share/mise",
    "COREPACK_HOME": ".cache/node/corepack",
}
_CACHES = {
    "CARGO_HOME": ".cargo",
    "GOMODCACHE": "go/pkg/mod",
    "GOCACHE": ".cache/go-build",
    "npm_config_cache": ".npm",
    "UV_CACHE_DIR": ".cache/uv",
    "PIP_CACHE_DIR": ".cache/pip",
}
# Where a program that the command installs goes, in the throwaway home.
_INSTALLED_IN = {"CARGO_INSTALL_ROOT": ".cargo", "npm_config_prefix": ".npm-global", "GOPATH": "go"}


class CommandEnvironment(NamedTuple):
    variables: dict[str, str]
    # The user's own folders that the command reads, and those that it may write too.
    toolchains: list[Path]
    caches: list[Path]


def command_environment(home: Path, work: Path, programs: Sequence[Path]) -> CommandEnvironment:
    """`work` is for what builds leave, and `programs` are folders to put first on PATH."""
    ours = process.environment()
    variables = {
        name: value
        for name, value in ours.items()
        if _KEPT.fullmatch(name) and masked(value, {name: value}) == value
    }
    toolchains, caches = (_existing(folders, ours) for folders in (_TOOLCHAINS, _CACHES))
    own = {name: work / "caches" / name for name in _CACHES if name not in caches}
    installed = {name: home / folder for name, folder in _INSTALLED_IN.items()}
    first = [*programs, home / ".local/bin", *(folder / "bin" for folder in installed.values())]
    folders = {
        **toolchains,
        **caches,
        **own,
        **installed,
        **dict.fromkeys(("HOME", "USERPROFILE"), home),
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), work / "tmp"),
        "APPDATA": home / "AppData/Roaming",
        "LOCALAPPDATA": home / "AppData/Local",
        "CARGO_TARGET_DIR": work / "target",
    }
    variables |= {name: str(folder) for name, folder in folders.items()}
    path = [folder for folder in os.get_exec_path(ours) if os.path.isabs(folder)]
    variables |= {"PATH": os.pathsep.join([*map(str, first), *path]), "TERM": "dumb"}
    variables |= {"NO_COLOR": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    named = [Path(folder) for folder in path] + [Path(ours[n]) for n in ("GOROOT",) if n in ours]
    return CommandEnvironment(variables, [*named, *toolchains.values()], [*caches.values()])


def _existing(usual: dict[str, str], ours: dict[str, str]) -> dict[str, Path]:
    home = Path(os.path.expanduser("~"))
    given = {name.upper(): value for name, value in ours.items()}
    folders = {name: Path(given.get(name.upper()) or home / below) for name, below in usual.items()}
    return {name: folder.resolve() for name, folder in folders.items() if os.path.isdir(folder)}
