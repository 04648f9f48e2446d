"""The last scan, which skills-npm reuses for as long as the lock file is unchanged."""

from pytest_skills.discovery.disk import Unreadable
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, items, json_object

LOCK_FILES = ("bun.lockb", "pnpm-lock.yaml", "yarn.lock", "package-lock.json")


def note_if_stale(scan: Scan, root: str, names: set[str]) -> None:
    file = f"{root}/node_modules/.skills-npm/cache.json"
    cache = json_object(scan, file)
    cached = {str(dig(skill, "targetName")) for skill in items(cache.get("skills"))}
    if not cache or cached == names or "--force" in scan.place.flags:
        return
    lock = next((name for name in LOCK_FILES if scan.disk.is_file(f"{root}/{name}")), None)
    if lock and dig(cache, "lockfile", "path") == lock:
        from hashlib import md5

        try:
            digest = md5(scan.disk.read(f"{root}/{lock}"), usedforsecurity=False).hexdigest()
        except Unreadable:
            digest = None
        if digest in (None, dig(cache, "lockfile", "hash")):
            scan.caveat(file, "lists other skills, and is reused unless --force is given")
