"""What a user asks of a run, as given: by options, by pytest's files or by package.json."""

from typing import NamedTuple


class Settings(NamedTuple):
    """Each field but the last two is the key `skills_FIELD`, or an option."""

    clients: tuple[str, ...] = ()
    ship: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    routes: tuple[str, ...] = ()
    strict: bool = False
    windows: bool = False
    model: str = ""
    since: str = ""
    build: str = ""
    # Where `build` runs, if not in the rootdir.
    build_folder: str = ""
    # The file that holds the project's settings, or would: where an exemption is to be written.
    file: str = "pytest.ini"
