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
    Code("found", "yes", "The client loads the skill.", "Nothing needs mending."),
    Code(
        "outside-search-path",
        "not seen",
        "The client or the installer does not look where the skill lies.",
        "Move or link the skill to a folder that is read, or list it in the manifest.",
    ),
    Code(
        "too-deep",
        "too deep",
        "The skill lies further down than the client or the installer looks.",
        "Move it up, or list its folder in the manifest.",
    ),
    Code(
        "skipped-folder",
        "skipped",
        "The skill is in a kind of folder that is passed over, such as a hidden one.",
        "Rename the folder, or move the skill out of it.",
    ),
    Code(
        "wrong-file-name",
        "misnamed",
        "The skill's file is not called exactly `SKILL.md`.",
        "Give the skill a folder of its own, and call the file `SKILL.md`.",
    ),
    Code(
        "broken-link",
        "broken link",
        "A symbolic link, or a link in the skill's text, leads nowhere.",
        "Correct the link, or add what it leads to.",
    ),
    Code(
        "names-missing-file",
        "no such file",
        "The skill's text names a file of its own that does not exist.",
        "Correct the path, or add the file.",
    ),
    Code(
        "link-not-followed",
        "link ignored",
        "The skill is reached through a symbolic link that the client or the installer ignores.",
        "Replace the link with a copy.",
    ),
    Code(
        "too-large",
        "too large",
        "The skill's file is larger than the client reads.",
        "Move the details into files that the skill refers to.",
    ),
    Code(
        "bad-frontmatter",
        "bad header",
        "The client cannot read the frontmatter.",
        "Start the file with `---`, and put values with a colon in quotes.",
    ),
    Code("missing-name", "no name", "The frontmatter has no `name`.", "Add one."),
    Code(
        "missing-description",
        "no description",
        "The frontmatter has no `description`.",
        "Add one that says what the skill does and when to use it.",
    ),
    Code(
        "description-misread",
        "misread",
        "The skill is loaded, but not with the description that was written.",
        "Put the description in quotes, on one line.",
    ),
    Code(
        "shadowed",
        "shadowed",
        "A different skill has the same name, and wins.",
        "Rename or remove one of the two.",
    ),
    Code(
        "duplicate",
        "listed twice",
        "The client lists the skill beside a different skill of the same name.",
        "Rename or remove one of the two.",
    ),
    Code(
        "ambiguous",
        "name clash",
        "A different skill has the same name, and either may win.",
        "Rename or remove one of the two.",
    ),
    Code(
        "disabled",
        "turned off",
        "A setting or a switch hides the skill.",
        "Remove the setting, unless it is meant.",
    ),
    Code(
        "untrusted",
        "untrusted",
        "The client reads this folder only once its user trusts it.",
        "Trust the folder in the client.",
    ),
    Code(
        "bad-config",
        "bad set-up",
        "The client rejects a settings file, a manifest or a catalog.",
        "Correct the line that the finding names.",
    ),
    Code(
        "added-dir-not-scanned",
        "not scanned",
        "The skill is in an added directory, in which the client does not look for it.",
        "Add the directory in a way that the client scans, or move the skill.",
    ),
    Code(
        "stale-scan",
        "stale scan",
        "The skill is newer than the running client's last scan.",
        "Start the client again.",
    ),
    Code(
        "outside-sandbox",
        "not mounted",
        "The client's sandbox does not hold the skill's folder.",
        "Mount the folder, or move the skill into the project.",
    ),
    Code(
        "not-in-artifact",
        "left out",
        "The packed package lacks the skill.",
        "List the skill's folder in the package's manifest.",
        "fail",
    ),
    Code(
        "file-not-in-artifact",
        "file lost",
        "The packed package lacks a file of the skill.",
        "Pack the skill's whole folder, and keep its files inside that folder.",
        "fail",
    ),
    Code(
        "over-budget",
        "no room",
        "The model's list of skills is full, so this skill or its description is cut from it.",
        "Shorten descriptions, or install fewer skills together.",
    ),
    Code(
        "not-installed",
        "not installed",
        "The installer does not bring the skill.",
        "Correct the install command, or move the skill to where the installer looks.",
        "fail",
    ),
    Code(
        "file-not-installed",
        "file lost",
        "The installer does not bring a file of the skill.",
        "Keep a real file inside the skill's folder.",
        "fail",
    ),
    Code(
        "could-not-check",
        "unknown",
        "A tool failed or a limit was met, so nobody knows whether the skill arrives.",
        "Mend the cause that the finding gives, and check again.",
        "fail",
    ),
    Code(
        "no-such-skill",
        "no such skill",
        "No skill has the name or the folder that was asked for.",
        "Add the skill, or correct the name.",
        "fail",
    ),
)

_OF_CHECKS = (
    Code(
        "mirror-drift",
        "drifted",
        "Two clients' folders hold different copies of one skill.",
        "Merge the copies, and make one a link to the other.",
    ),
    Code(
        "mirror-partial",
        "no mirror",
        "Two clients' folders share skills, and one of them lacks this skill.",
        "Link or copy the skill into that folder.",
    ),
    Code(
        "git-ignored",
        "ignored",
        "Git ignores the skill, so a fresh clone lacks it.",
        "Add its files with `git add --force`, or give the ignore rule an exception.",
    ),
    Code(
        "not-executable",
        "cannot run",
        "A script of the skill arrives without the right to be run.",
        "Have the skill run it through its interpreter.",
    ),
    Code(
        "line-ends",
        "CRLF",
        "A script of the skill arrives with Windows line ends, and cannot be run.",
        "Save it with LF, and add `eol=lf` for it to `.gitattributes`.",
        "fail",
    ),
    Code(
        "spec-violation",
        "against spec",
        "The skill breaks a rule of the Agent Skills spec. Only a strict run looks for this.",
        "Correct the field that the finding names.",
        "fail",
    ),
    Code(
        "stale-artifact",
        "stale",
        "The artifact was not built from the source beside it.",
        "Build it again.",
    ),
    Code(
        "bad-install-command",
        "bad command",
        "An install command in the README fails, or installs no skill.",
        "Correct the command.",
        "fail",
    ),
    Code(
        "not-followed",
        "not followed",
        "The repository gives a way of installing that we cannot follow. Only a strict run fails.",
        "Check that way yourself, and run `pytest-skills accept`.",
    ),
    Code(
        "guard-lost",
        "not guarded",
        "The skill is manual-only for one client, and offered to another client's model.",
        "Add that client's own switch.",
    ),
    Code(
        "body-cut",
        "cut short",
        "The client sends its model only the start of the skill's text.",
        "Move the details into files that the skill refers to.",
    ),
    Code(
        "path-does-not-hold",
        "wrong path",
        "A command reaches the skill's own file by a path that does not hold after the install.",
        "Write the path relative to the skill's folder.",
    ),
    Code(
        "upload-refused",
        "refused",
        "The skill breaks a documented rule for uploads to claude.ai.",
        "Correct what the finding names.",
        "fail",
    ),
    Code(
        "no-longer-arrives",
        "lost",
        "The skill no longer reaches a client that `expected-skills.txt` or the old side has.",
        "Undo the change or, if you mean it, run `pytest-skills accept`.",
        "fail",
    ),
    Code(
        "names-missing-skill",
        "dead name",
        "A call, a subagent, a path or a lock file names a skill that the client does not have.",
        "Correct the name, take it out, or restore the skill.",
    ),
    Code(
        "not-recorded",
        "not recorded",
        "A skill has a new arrival, or a line of `expected-skills.txt` no longer holds.",
        "Run `pytest-skills accept`, and commit the file.",
    ),
    Code(
        "removed",
        "removed",
        "The change deletes a skill or a whole delivery.",
        "Restore it, unless that is meant.",
    ),
    Code(
        "stale-version",
        "same version",
        "A plugin's skills changed and its version did not, so its users get no update.",
        "Raise the version, or take it out.",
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
