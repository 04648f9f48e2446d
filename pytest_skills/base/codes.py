"""Every code that a verdict or a finding can have. The manual's table is made from this one."""

from typing import Literal, NamedTuple

Level = Literal["fail", "warn"]


class Code(NamedTuple):
    name: str
    # A word or two, for a cell of a table.
    label: str
    meaning: str
    fix: str
    # The level of a finding that is neither a client's answer nor a loss. Those two are graded
    # by whom they affect.
    level: Level = "warn"


_OF_VERDICTS = (
    Code("found", "yes", "The client loads the skill.", "None is needed."),
    Code(
        "outside-search-path",
        "not seen",
        "The client or installer does not look there.",
        "Move or link the skill, or list it in the manifest.",
    ),
    Code(
        "too-deep",
        "too deep",
        "The client or installer does not search that deep.",
        "Move the skill up, or list it in the manifest.",
    ),
    Code(
        "skipped-folder",
        "skipped",
        "The client or installer skips such folders, as with hidden ones.",
        "Rename the folder.",
    ),
    Code(
        "wrong-file-name",
        "misnamed",
        "The file is not called exactly `SKILL.md`.",
        "Rename it, in a folder of its own.",
    ),
    Code(
        "broken-link",
        "broken link",
        "A symbolic or Markdown link leads nowhere.",
        "Correct the link, or add its target.",
    ),
    Code(
        "link-not-followed",
        "link ignored",
        "The client or installer ignores a symbolic link.",
        "Replace it with a copy.",
    ),
    Code(
        "too-large",
        "too large",
        "The skill or its description passes a size limit.",
        "Shorten it.",
    ),
    Code(
        "bad-frontmatter",
        "bad header",
        "The client cannot read the frontmatter.",
        "Start with `---`, and quote values that hold a colon.",
    ),
    Code("missing-name", "no name", "The frontmatter has no `name`.", "Add one."),
    Code(
        "missing-description",
        "no description",
        "The frontmatter has no `description`.",
        "Add one.",
    ),
    Code(
        "description-misread",
        "misread",
        "The skill loads with the wrong description.",
        "Quote the description, on one line.",
    ),
    Code(
        "shadowed",
        "shadowed",
        "Another skill of that name wins.",
        "Rename or remove one.",
    ),
    Code(
        "duplicate",
        "listed twice",
        "The client lists two skills of that name.",
        "Rename or remove one.",
    ),
    Code(
        "ambiguous",
        "name clash",
        "Either of two skills of that name may win.",
        "Rename or remove one.",
    ),
    Code(
        "disabled",
        "turned off",
        "A setting hides the skill.",
        "Remove the setting.",
    ),
    Code(
        "untrusted",
        "untrusted",
        "The client does not trust the folder or its content.",
        "Trust the folder, or correct the named line.",
    ),
    Code(
        "bad-config",
        "bad set-up",
        "The client rejects a settings file, manifest or catalog.",
        "Correct the named line.",
    ),
    Code(
        "added-dir-not-scanned",
        "not scanned",
        "The client does not search this added directory.",
        "Link the skill into a folder that is read, or upgrade the client.",
    ),
    Code(
        "stale-scan",
        "stale scan",
        "The skill is newer than the client's last scan.",
        "Restart the client.",
    ),
    Code(
        "outside-sandbox",
        "not mounted",
        "The skill is outside the client's sandbox.",
        "Mount its folder.",
    ),
    Code(
        "not-in-artifact",
        "left out",
        "The packed package lacks the skill.",
        "List its folder in the manifest.",
        "fail",
    ),
    Code(
        "file-not-in-artifact",
        "file lost",
        "The packed package lacks a file that the skill needs.",
        "Keep it in the skill's folder, and pack that.",
        "fail",
    ),
    Code(
        "over-budget",
        "no room",
        "The model's list has no room for the skill or its description.",
        "Shorten descriptions, or install fewer skills.",
    ),
    Code(
        "not-installed",
        "not installed",
        "The installer does not bring the skill.",
        "Correct the command or catalog, or move the skill.",
        "fail",
    ),
    Code(
        "file-not-installed",
        "file lost",
        "The installer does not bring a file that the skill needs.",
        "Keep a real file in the skill's folder.",
        "fail",
    ),
    Code(
        "could-not-check",
        "unknown",
        "A tool failed or a limit was reached, so the result is unknown.",
        "Mend the named cause.",
        "fail",
    ),
    Code(
        "no-such-skill",
        "no such skill",
        "No skill has that name or folder.",
        "Add it, or correct the name.",
        "fail",
    ),
)

_OF_CHECKS = (
    Code(
        "mirror-drift",
        "drifted",
        "Two clients' folders hold different copies of a skill.",
        "Merge them, and link one to the other.",
    ),
    Code(
        "mirror-partial",
        "no mirror",
        "Two clients' folders share skills, but not this one.",
        "Link or copy it.",
    ),
    Code(
        "git-ignored",
        "ignored",
        "Git ignores the skill, so clones lack it.",
        "Give the ignore rule an exception.",
    ),
    Code(
        "not-executable",
        "cannot run",
        "A script arrives without its run bit.",
        "Run it through its interpreter.",
    ),
    Code(
        "line-ends",
        "CRLF",
        "A script arrives with Windows line ends.",
        "Save it with LF, and set `eol=lf` in `.gitattributes`.",
        "fail",
    ),
    Code(
        "spec-violation",
        "against spec",
        "The skill breaks the Agent Skills spec. Only `--strict` checks this.",
        "Correct the named field.",
        "fail",
    ),
    Code(
        "stale-artifact",
        "stale",
        "A package, bundle or web index differs from its source.",
        "Build it again.",
    ),
    Code(
        "bad-install-command",
        "bad command",
        "An install command fails, or installs no skill.",
        "Correct the command.",
        "fail",
    ),
    Code(
        "not-followed",
        "not followed",
        "We cannot simulate a way of installing. Only `--strict` fails on this.",
        "Try it yourself, then run `pytest-skills accept`.",
    ),
    Code(
        "guard-lost",
        "not guarded",
        "A manual-only skill is offered to another client's model.",
        "Add that client's own switch.",
    ),
    Code(
        "body-cut",
        "cut short",
        "The model gets only the start of the skill.",
        "Move details into other files.",
    ),
    Code(
        "path-does-not-hold",
        "wrong path",
        "A path to the skill's own file breaks once it is installed.",
        "Make it relative to the skill's folder.",
    ),
    Code(
        "upload-refused",
        "refused",
        "The skill breaks a rule for uploads to claude.ai.",
        "Correct what the finding names.",
        "fail",
    ),
    Code(
        "no-longer-arrives",
        "lost",
        "A client that used to get the skill has lost it.",
        "Undo the change, or run `pytest-skills accept`.",
        "fail",
    ),
    Code(
        "names-missing-file",
        "no such file",
        "The skill names a file of its own that is missing.",
        "Correct the path, or add the file.",
    ),
    Code(
        "names-missing-skill",
        "dead name",
        "A skill, subagent, instruction file or lock file names a missing skill.",
        "Correct the name, or restore the skill.",
    ),
    Code(
        "not-recorded",
        "not recorded",
        "`expected-skills.txt` is out of date.",
        "Run `pytest-skills accept`.",
    ),
    Code(
        "removed",
        "removed",
        "The change deletes a skill or a delivery.",
        "Restore it, unless you mean that.",
    ),
    Code(
        "stale-version",
        "same version",
        "A plugin's skills changed but its version did not, so users get no update.",
        "Raise the version.",
    ),
)

CODES = {code.name: code for code in (*_OF_VERDICTS, *_OF_CHECKS)}
VERDICT_CODES = tuple(code.name for code in _OF_VERDICTS)

# In an outcome: the step was not taken.
NOT_CHECKED = "not-checked"
NAMES_MISSING_SKILL = "names-missing-skill"
NO_LONGER_ARRIVES = "no-longer-arrives"
# With these, a skill arrived in an earlier state and does not now.
LOSS_CODES = (NO_LONGER_ARRIVES, "removed")
# With these, nobody knows whether the skill arrives.
UNCHECKED_CODES = (NOT_CHECKED, "could-not-check")
# The codes of a skill that would arrive from another place.
OUT_OF_REACH = ("outside-search-path", "too-deep", "skipped-folder")
# With each of these the client has the skill. The best comes first.
ARRIVING = ("found", "duplicate", "ambiguous", "over-budget")
