"""What Gemini CLI sends its model: every loaded skill, with no budget, cut or escape."""

import re

from pytest_skills.base.paths import join
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.environment import Environment
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import read_text
from pytest_skills.discovery.skill import Candidate

_OWN_PROMPT, _SECTION = "GEMINI_SYSTEM_MD", "GEMINI_PROMPT_AGENTSKILLS"
_PLACEHOLDER = "${AgentSkills}"
_OFF, _ON = ("0", "false"), ("1", "true")
_VARIABLE = re.compile(r"\$\{(extensionPath|workspacePath|pathSeparator|/)\}")
_BLANK_LINES = re.compile(r"\n{3,}")


def offer(scan: Scan, env: Environment, home: str, extensions: dict[Candidate, str]) -> None:
    """`extensions` gives the folder of the extension that a skill comes from."""
    unoffered = _why_no_list(scan, env, home)
    for skill in scan.loaded:
        text = skill.header.description or ""
        if skill in extensions:
            text = _filled(text, extensions[skill], scan.place.cwd)
        skill.unoffered = unoffered
        skill.offered_description = _BLANK_LINES.sub("\n\n", text)


def _filled(text: str, extension: str, cwd: str) -> str:
    paths = {"extensionPath": extension, "workspacePath": cwd}
    return _VARIABLE.sub(lambda found: paths.get(found[1], "/"), text)


def _why_no_list(scan: Scan, env: Environment, home: str) -> Problem | None:
    chosen = env.values.get(_OWN_PROMPT, "").strip()
    if chosen.lower() in ("", *_OFF):
        if env.values.get(_SECTION, "").strip().lower() not in _OFF:
            return None
        effect = "takes the list of skills out of the system prompt"
        return env.problem(_SECTION, "disabled", effect, "unset it")
    chosen = ".gemini/system.md" if chosen.lower() in _ON else chosen
    file = join(home, chosen[2:]) if chosen.startswith("~/") else scan.place.locate(chosen)
    if not scan.disk.holds(file):
        scan.caveat(file, "replaces the system prompt, and is out of reach")
        return None
    prompt, shown = read_text(scan, file), scan.show(file)
    if prompt is None:
        effect = f"names {shown} as the system prompt, which is missing"
        return env.problem(_OWN_PROMPT, "bad-config", effect, "unset it, or add that file")
    if _PLACEHOLDER in prompt:
        return None
    effect = f"replaces the system prompt with {shown}, which has no place for the list of skills"
    problem = env.problem(_OWN_PROMPT, "disabled", effect, "")
    return problem._replace(fix=f"add {_PLACEHOLDER} to {shown}")
