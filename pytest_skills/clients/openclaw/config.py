"""OpenClaw's config file, the folder that holds its state, and its environment."""

import re
from typing import Any

from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Problem
from pytest_skills.clients.openclaw import json5, schema
from pytest_skills.discovery.environment import Environment
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, parse_json, read_text, strings, table

_FILES = ("openclaw.json", "clawdbot.json")
_LIMITS = {
    "maxCandidatesPerRoot": 300,
    "maxSkillsLoadedPerSource": 200,
    "maxSkillFileBytes": 256_000,
    "maxSkillsInPrompt": 150,
    "maxSkillsPromptChars": 18_000,
}
_INCLUDE = "$include"
# As in skills.entries.NAME.env.
_DEEPEST_SECTION = 4
_REFERENCE = re.compile(r"(\$?)\$(\{([A-Z_][A-Z0-9_]*)\})")
# The commonest of the names that a workspace's .env may not set.
_NOT_FROM_WORKSPACE = re.compile(
    r"(OPENCLAW|CLAWHUB)_.*|.*_(API_HOST|BASE_URL|ENDPOINT)|(ANTHROPIC|OPENAI|GEMINI)_API_KEY|PATH"
)


class Config:
    """Raises Rejected for what stops the client."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._place = scan.place
        if home := self._moved("OPENCLAW_HOME"):
            self._place = scan.place._replace(home=home)
        usual = f"{self._place.home}/.openclaw"
        state, file = self._moved("OPENCLAW_STATE_DIR"), self._moved("OPENCLAW_CONFIG_PATH")
        self.has_usual_state = scan.disk.resolve(state or usual) == scan.disk.resolve(usual)
        # Holds the user's skills.
        self.folder = state or (parent(file) if file else usual)
        folders = [state] if state else [usual, f"{self._place.home}/.clawdbot"]
        choices = [f"{folder}/{name}" for folder in folders for name in _FILES]
        self.file = Setting(scan, file or next(filter(scan.disk.exists, choices), choices[0]))
        self._values = self._read()
        self.env = self._environment()
        self._note_doubts()

    def get(self, *key: str) -> Any:
        return dig(self._values, *key)

    def limit(self, name: str) -> int:
        value = self.get("skills", "limits", name)
        return _LIMITS[name] if value is None else int(value)

    def how_to_raise(self, name: str) -> str:
        return f"raise skills.limits.{name} in {self.file}"

    def folders(self, name: str) -> list[str]:
        spelled = self.texts("skills", "load", name)
        return [self._place.locate(each, tilde=True) for each in spelled]

    def texts(self, *key: str) -> list[str]:
        filled = (_REFERENCE.sub(self._value, text).strip() for text in strings(self.get(*key)))
        return list(filter(None, filled))

    def disabling(self, name: str, key: str) -> Problem | None:
        """`key` is the skill's name under skills.entries."""
        switch, allowed = ("skills", "entries", key, "enabled"), ("agents", "defaults", "skills")
        if self.get(*switch) is False:
            cause = f"skills.entries.{key}.enabled is false in {self.file}"
            return self.file.at(*switch).problem("disabled", cause, "make it true")
        if self.get(*allowed) is not None and name not in self.texts(*allowed):
            cause = f'agents.defaults.skills in {self.file} does not list "{name}"'
            return self.file.at(*allowed).problem("disabled", cause, "add it to that list")
        return None

    def _moved(self, variable: str) -> str | None:
        setting = self._place.env.get(variable, "").strip()
        return self._place.locate(setting, tilde=True) if setting else None

    def _read(self) -> dict[str, Any]:
        text = read_text(self._scan, self.file.file)
        if text is None:
            return {}
        values = parse_json(json5.as_json(text), self.file)
        own = self._without_includes(values)
        schema.check(own, self.file)
        return table(own)

    def _without_includes(self, value: Any, depth: int = 0) -> Any:
        if not isinstance(value, dict) or depth > _DEEPEST_SECTION:
            return value
        if _INCLUDE in value:
            self._scan.caveat(self.file.file, "includes other files, which were not read")
        kept = (key for key in value if key != _INCLUDE)
        return {key: self._without_includes(value[key], depth + 1) for key in kept}

    def _environment(self) -> dict[str, str]:
        given, workspace, own = self._place.env, Environment({}), Environment({})
        workspace.add_file(self._scan, f"{self._place.cwd}/.env", ())
        own.add_file(self._scan, f"{self.folder}/.env", ())
        local = {k: v for k, v in workspace.values.items() if not _NOT_FROM_WORKSPACE.fullmatch(k)}
        declared = {**table(self.get("env", "vars")), **table(self.get("env"))}
        texts = {name: value for name, value in declared.items() if isinstance(value, str)}
        ambient = {"HOME": self._scan.place.home, **own.values, **local, **given}
        return texts | {name: value for name, value in ambient.items() if value.strip()}

    def _value(self, reference: re.Match[str]) -> str:
        return f"${reference[2]}" if reference[1] else self.env.get(reference[3], reference[0])

    def _note_doubts(self) -> None:
        scan, plugins = self._scan, f"{self.folder}/extensions"
        if self.get("plugins", "enabled") is not False:
            if self.get("plugins", "load", "paths") or self.get("plugins", "entries"):
                scan.caveat(self.file.file, "names plugins, whose skills are not simulated")
            elif scan.disk.subfolders(plugins):
                scan.caveat(plugins, "holds plugins, whose skills are not simulated")
        listed = self.get("agents", "list")
        agents = (
            listed if isinstance(listed, list) else table(self.get("agents", "entries")).values()
        )
        if any("skills" in table(agent) for agent in agents):
            scan.caveat(self.file.file, "gives some agents their own lists of skills")
