"""Run the README's first commands and the tests on Windows Python under wine.

Usage: run.py FOLDER [PYTEST ARGUMENTS]. Windows Python and Node.js are installed in FOLDER, once.
It needs wine, micromamba and unshare on PATH.
"""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PYTHON = "3.12"
# pip reads a requirement's markers for the system that it runs on, and so misses colorama.
PACKAGES = (f"{CHECKOUT}[test]", "colorama")
BUILD_BACKENDS = ("hatchling", "setuptools")


def install_program(prefix, package):
    if (prefix / "conda-meta/history").exists():
        return
    command = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64"]
    command += [f"--prefix={prefix}", "--override-channels", "--channel=conda-forge", package]
    subprocess.run(command, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True)


def pip(*arguments):
    for_windows = ("--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:")
    subprocess.run([sys.executable, "-m", "pip", *arguments, "--quiet", *for_windows], check=True)


def install_packages(python):
    packages = python / "Lib/site-packages"
    pip("install", "--upgrade", "--no-compile", f"--target={packages}", *PACKAGES)
    shutil.copy(Path(__file__).with_name("sitecustomize.py"), packages)
    # wine 8 aborts in this module, and Python works without it.
    (python / "DLLs/_wmi.pyd").unlink(missing_ok=True)


def windows_path(path):
    return f"Z:{path}".replace("/", "\\")


def wine(folder, *command):
    """Run a Windows program in the checkout, with no network, and return its exit status."""
    programs = (folder / name for name in ("python", "python/Library/bin", "node"))
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder / "home"),
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(folder / "home/wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "WINEPATH": ";".join(map(windows_path, programs)),
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": windows_path(folder / "wheels"),
    }
    isolated = ["unshare", "--map-root-user", "--net", "sh", "-c"]
    isolated += ['ip link set lo up 2>/dev/null; exec wine "$@"', "sh", *command]
    print("$", *command, flush=True)
    # Under wine 8, Python does not start if its standard streams are files.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    program = subprocess.Popen(isolated, cwd=CHECKOUT, env=env, **pipes)
    program.stdin.close()
    relay = threading.Thread(target=relay_output, args=[program.stdout.fileno()], daemon=True)
    relay.start()
    status = program.wait()
    # wine's services may hold the pipe open after the program has ended.
    relay.join(timeout=2)
    return status


def relay_output(descriptor):
    while chunk := os.read(descriptor, 65536):
        os.write(sys.stdout.fileno(), chunk)


def main(folder, *arguments):
    folder = Path(folder).resolve()
    if missing := [name for name in ("wine", "micromamba", "unshare") if not shutil.which(name)]:
        return f"Install {' and '.join(missing)}, which this environment needs on PATH."
    (folder / "home").mkdir(parents=True, exist_ok=True)
    install_program(folder / "python", f"python={PYTHON}")
    install_program(folder / "node", "nodejs")
    install_packages(folder / "python")
    pip("download", f"--dest={folder / 'wheels'}", *BUILD_BACKENDS)
    if wine(folder, "winecfg", "-v", "win10"):
        return "wine could not be set up."
    commands = [
        ("pytest_skills", "check"),
        ("pytest", "--skills-only", "-m", "skills"),
        ("pytest", *arguments),
    ]
    return max(wine(folder, "python", "-m", *command) for command in commands)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
