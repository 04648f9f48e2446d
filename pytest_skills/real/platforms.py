"""This machine, as the names of npm's packages of native programs spell it."""

import platform


def npm_platform() -> str:
    """Such as `linux-x64`, `darwin-arm64` or `windows-x64`."""
    is_arm = platform.machine().lower() in ("arm64", "aarch64")
    return f"{platform.system().lower()}-{'arm64' if is_arm else 'x64'}"
