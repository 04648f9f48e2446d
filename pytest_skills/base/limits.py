"""Limits on input, all far above real use. docs/reference.md lists them."""

MIB = 1024 * 1024

# One SKILL.md, settings file or manifest.
FILE_BYTES = 4 * MIB
FRONTMATTER_BYTES = MIB // 4
SCENARIO_FILE_BYTES = 4 * MIB

CATALOG_ENTRIES = 5000

FOLDER_DEPTH = 100
# A plugin that needs a plugin that needs another.
DEPENDENCY_DEPTH = 100
YAML_DEPTH = 100
# Counted with aliases expanded.
YAML_NODES = 250_000

# One glob that has braces.
BRACE_ALTERNATIVES = 1000
BRACE_PATTERN_LENGTH = 1000

# A published package's name with its version.
RELEASE_LENGTH = 300
REVISION_LENGTH = 300

# A stored JSON report.
REPORT_BYTES = 32 * MIB
# Each list and object takes far more memory than the bracket that opens it.
REPORT_BRACKETS = 1_000_000

# Unpacked.
ARCHIVE_BYTES = 2048 * MIB
ARCHIVE_ENTRIES = 100_000

# A project that is copied into a world.
COPY_BYTES = 1024 * MIB
COPY_FILES = 100_000

PACK_SECONDS = 600
# A project's own install command, unless it compiles a program.
COMMAND_SECONDS = 120
COMMAND_BYTES = 1024 * MIB
COMMAND_OUTPUT_BYTES = 32 * MIB
# What its compilers and their caches may take beside that.
BUILD_BYTES = 8192 * MIB
ASK_SECONDS = 60
# One command of a real installer.
INSTALL_STEP_SECONDS = 180
GIT_SECONDS = 60


def megabytes(size: int) -> str:
    return f"{size / MIB:g} MiB"
