"""Random websites with an index of skills, for `npx skills add https://HOST`."""

import gzip
import hashlib
import io
import json
import tarfile
import zipfile
from typing import Any

from pytest_skills.drift.repository import RepositoryBuilder
from pytest_skills.installers.web_index import INDEX_FILES
from pytest_skills.installers.web_index.index import SCHEMA

_WRONG: tuple[object, ...] = (None, 1, True, "", "Kit", [], {}, ["SKILL.md"], "x" * 1025)
_OTHER_FILES = ("references/table.md", "scripts/run.sh", "metadata.json", ".env.example", "a b.txt")
_AGENTS = (*(("codex",),) * 6, ("claude-code",), ("claude-code", "codex"))


def generate(repository: RepositoryBuilder) -> None:
    site = repository.pick(("", "", "", "public"))
    first, second = INDEX_FILES
    for file in repository.pick((*([first],) * 4, [second], [first, second])):
        _index(repository, site, file)
    chances = {"--copy": 0.1, "--global": 0.12}
    flags = [flag for flag, chance in chances.items() if repository.chance(chance)]
    named = repository.chance(0.1) and repository.skill_folders
    skills = (repository.pick(repository.skill_folders).rpartition("/")[2],) if named else ()
    repository.ask_for(path=site, agents=repository.pick(_AGENTS), flags=flags, skills=skills)


def _index(repository: RepositoryBuilder, site: str, file: str) -> None:
    is_legacy = repository.chance(0.2 if file == INDEX_FILES[0] else 0.7)
    served = file.removesuffix("/index.json")
    count = repository.random.randint(1, 4)
    entries = [_entry(repository, site, served, is_legacy) for _ in range(count)]
    index: dict[str, Any] = {"skills": _or_wrong(repository, entries)}
    if not is_legacy:
        index["$schema"] = repository.pick((*(SCHEMA,) * 20, SCHEMA.replace("0.2", "0.1"), None))
    frame = repository.pick((*("%s",) * 25, "\ufeff%s", "// A note\n%s"))
    repository.file(f"{site}/{file}", frame % json.dumps(index, indent=1))


def _entry(repository: RepositoryBuilder, site: str, served: str, is_legacy: bool) -> object:
    name = repository.name()
    folder = f"{site}/{served}/{name}".lstrip("/")
    if repository.chance(0.05):
        internal = "---\nname: inside\ndescription: Ours.\nmetadata:\n  internal: true\n---\n"
        repository.file(f"{folder}/SKILL.md", internal)
    repository.skill(folder, repository.name() if repository.chance(0.1) else None, odd=0.25)
    others = repository.some(_OTHER_FILES, 3) if repository.chance(0.6) else []
    for other in others:
        repository.file(f"{folder}/{other}", "Text.\n", executable=other.endswith(".sh"))
    entry: dict[str, Any] = {"name": name, "description": "Explains."}
    if is_legacy:
        odd = repository.pick((*([],) * 8, ["gone.md"], ["../up.md"], ["skill.md"]))
        entry["files"] = ["SKILL.md", *others[repository.chance(0.2) :], *odd]
    else:
        files = {f: _bytes(repository, f"{folder}/{f}") for f in ("SKILL.md", *others)}
        entry |= _address(repository, site, served, name, files)
    return _or_wrong(repository, {key: _or_wrong(repository, entry[key]) for key in entry})


def _address(
    repository: RepositoryBuilder, site: str, served: str, name: str, files: dict[str, bytes]
) -> dict[str, str]:
    kind, file, content = "skill-md", f"{name}/SKILL.md", files["SKILL.md"]
    if repository.chance(0.45):
        prefix = repository.pick((*("",) * 6, "./", f"{name}/"))
        pack, ending = repository.pick(((_zip, ".zip"), (_tar, ".tar.gz"), (_zip, ".skill")))
        content = pack({prefix + path: files[path] for path in files}, repository.chance(0.08))
        kind, file = "archive", name + ending
        repository.file(f"{site}/{served}/{file}", content)
    spellings = ("{}", "{}", "./{}", f"/{served}/{{}}", f"../../{served}/{{}}", "{}?v=2", "{}#top")
    url = repository.pick((*spellings * 2, "gone/{}")).format(file.replace(":", "%3A"))
    digest = hashlib.sha256(content).hexdigest()
    wrong = (digest, f"sha256:{digest.upper()}", f"sha256:{digest[::-1]}")
    return {"type": kind, "url": url, "digest": repository.pick((f"sha256:{digest}",) * 17 + wrong)}


def _zip(files: dict[str, bytes], has_link: bool) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (files | ({"link": b"SKILL.md"} if has_link else {})).items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o120777 if name == "link" else 0o100755) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _tar(files: dict[str, bytes], has_link: bool) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755
            archive.addfile(member, io.BytesIO(content))
        if has_link:
            member = tarfile.TarInfo("link")
            member.type, member.linkname = tarfile.SYMTYPE, "SKILL.md"
            archive.addfile(member)
    return gzip.compress(packed.getvalue(), mtime=0)


def _bytes(repository: RepositoryBuilder, path: str) -> bytes:
    content = repository.files.get(path, "")
    return content.encode() if isinstance(content, str) else content


def _or_wrong(repository: RepositoryBuilder, value: object) -> object:
    return repository.pick(_WRONG) if repository.chance(0.02) else value
