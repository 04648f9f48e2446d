"""pi's two settings files, and its trust in the working directory."""

from dataclasses import dataclass
from typing import Any, NoReturn

from pytest_skills.base.paths import lineage
from pytest_skills.base.problem import Problem
from pytest_skills.clients.pi import HOME_VARIABLE
from pytest_skills.clients.pi.patterns import Entry, entries_in
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import is_strings, json_object, not_an_object, read_json

# What a settings file or a package can list.
RESOURCES = ("extensions", "skills", "prompts", "themes")


@dataclass(frozen=True)
class Scope:
    """The user's folder or the project's, with its settings."""

    scan: Scan
    folder: str
    file: Setting
    values: dict[str, Any]
    skills: list[Entry]

    def locate(self, path: str) -> str:
        return self.scan.place.locate(path.strip().removeprefix("file://"), self.folder, tilde=True)

    def refuse_text(self, key: str) -> None:
        """Text in place of a list stops it only once it has found something of that kind."""
        if isinstance(self.values.get(key), str):
            refuse(self.file.at(key))


def home_of(place: Place) -> str:
    moved = place.env.get(HOME_VARIABLE)
    return place.locate(moved, tilde=True) if moved else f"{place.home}/.pi/agent"


def read_scope(scan: Scan, folder: str) -> Scope:
    """A file that is not valid JSON is passed over, but a wrong type stops the client."""
    file = Setting(scan, f"{folder}/settings.json")
    values = dict(json_object(scan, file.file, bom=True))
    at = file.at("skills")
    if isinstance(older := values.get("skills"), dict):
        folders, at = older.get("customDirectories"), at.at("customDirectories")
        values["skills"] = folders if isinstance(folders, list) else None
    for key in RESOURCES:
        given = values.get(key)
        is_borne = key != "extensions" and is_harmless_text(given)
        if not (given is None or is_strings(given) or is_borne):
            refuse(file.at(key))
    return Scope(scan, folder, file, values, entries_in(scan, values.get("skills"), at))


def is_harmless_text(value: object) -> bool:
    """Each character of text is taken for a path, and a slash has it search the whole disk."""
    return isinstance(value, str) and "/" not in value


def refuse(setting: Setting, shape: str = "a list of paths in quotes") -> NoReturn:
    cause = f'"{setting.key[0]}" in {setting} has the wrong type, which stops pi from starting'
    raise setting.rejection(cause, f"make it {shape}")


def distrust(scan: Scan, user: Scope) -> Problem | None:
    """Users answer the trust prompt once. We assume a yes, unless the home records a no."""
    file = Setting(scan, f"{user.folder}/trust.json")
    answers = read_json(scan, file.file, bom=True) if scan.disk.exists(file.file) else {}
    if not isinstance(answers, dict):
        raise not_an_object(file)
    for folder, answer in answers.items():
        if not isinstance(answer, bool | None):
            cause = f"{file} has an answer that is not true, false or null, which stops pi"
            raise file.at(folder).rejection(cause, "make it true or false")
    nearest = next((f for f in (*lineage(scan.place.cwd), "/") if answers.get(f) is not None), None)
    if nearest and not answers[nearest]:
        cause = f"the working directory is not trusted: {file} says false for {scan.show(nearest)}"
        return file.at(nearest).problem("untrusted", cause, "make that true")
    if not nearest and user.values.get("defaultProjectTrust") == "never":
        setting = user.file.at("defaultProjectTrust")
        cause = f'the working directory is not trusted: defaultProjectTrust is "never" in {setting}'
        return setting.problem("untrusted", cause, 'make it "ask", and say yes when pi asks')
    return None
