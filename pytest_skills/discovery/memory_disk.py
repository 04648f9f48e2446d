"""A disk in memory, which a simulated installer writes and a simulated client then reads."""

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Rejected
from pytest_skills.discovery.disk import LINK_HOPS, Disk, Kind, Unreadable
from pytest_skills.discovery.file_tree import File, Folder, Node, Symlink

_KINDS = {File: Kind.FILE, Symlink: Kind.LINK, Folder: Kind.FOLDER}


class MemoryDisk(Disk):
    def __init__(self, root: str, sources: Disk, tree: Folder | None = None) -> None:
        """The files' origins are read from `sources`, once for all disks."""
        super().__init__(root, readings=sources.readings)
        self.root = root
        self.sources = sources
        self._top = Folder(dict(tree.children) if tree else {})
        # The folders that no other tree shares, and that may therefore be changed.
        self._own = {self._top}
        self._located: dict[str, tuple[str, Node] | None] = {}
        self._kinds: dict[Folder, dict[str, Kind]] = {}

    def node(self, path: str) -> Node | None:
        """What is at `path`. A link in its last step is not followed."""
        if path == self.root:
            return self._top
        above = self.follow(parent(path))
        return above.children.get(basename(path)) if isinstance(above, Folder) else None

    def follow(self, path: str) -> File | Folder | None:
        """What `path` leads to."""
        located = self._located.get(path) or self._locate(path, 0)
        return None if located is None or isinstance(located[1], Symlink) else located[1]

    def put(self, path: str, node: Node | None) -> str:
        """Replace what is at `path`, or with None remove it. Gives its resolved path."""
        real = f"{self.resolve(parent(path))}/{basename(path)}"
        steps = real[len(self.root) + 1 :].split("/")
        if not within(real, self.root) or {"", ".", ".."} & {*steps}:
            raise Rejected("not-installed", f"it would be installed at {path}", "give it a name")
        folder = self._top
        for step in steps[:-1]:
            child = folder.children.get(step) or Folder()
            if not isinstance(child, Folder):
                cause = f'"{step}", on the way to where it is installed, is no folder'
                raise Rejected("not-installed", cause, "remove that file or link")
            if child not in self._own:
                child = folder.children[step] = Folder(dict(child.children), child.origin)
                self._own.add(child)
                self._kinds.pop(folder, None)
            folder = child
        if node is None:
            folder.children.pop(steps[-1], None)
        else:
            folder.children[steps[-1]] = node
        self._kinds.pop(folder, None)
        self._located.clear()
        # The next one usually goes beside it.
        self._located[parent(real)] = parent(real), folder
        return real

    def origin(self, path: str) -> str | None:
        """The real path that `path` is a copy of, or would be if it existed."""
        for known in lineage(path):
            if node := self.node(known):
                return node.origin and node.origin + path[len(known) :]
        return None

    def bytes_of(self, file: File) -> bytes:
        """Raises Unreadable."""
        if file.content is not None:
            return file.content
        assert file.origin
        content = self.sources.read(file.origin)
        return content.replace(b"\n", b"\r\n") if self.gains_crlf(file) else content

    def gains_crlf(self, file: File) -> bool:
        """Git leaves alone what is binary, or has a carriage return already."""
        if file.altered != "crlf" or not file.origin:
            return False
        content = self.sources.content(file.origin) or b""
        return b"\n" in content and b"\r" not in content and b"\0" not in content[:8000]

    # As a Disk.

    def entries(self, folder: str) -> dict[str, Kind]:
        node = self.follow(folder)
        if not isinstance(node, Folder):
            return {}
        if node not in self._kinds:
            children = node.children
            self._kinds[node] = {name: _KINDS[type(children[name])] for name in sorted(children)}
        return self._kinds[node]

    def find(self, path: str, hops: int = 0) -> tuple[str, Kind] | None:
        located = self._located.get(path) or self._locate(path, hops)
        return (located[0], _KINDS[type(located[1])]) if located else None

    def is_link(self, path: str) -> bool:
        return isinstance(self.node(path), Symlink)

    def link_target(self, link: str) -> str:
        node = self.node(link)
        assert isinstance(node, Symlink)
        return join(parent(link), node.target)

    def read(self, path: str) -> bytes:
        node = self.follow(path)
        if not isinstance(node, File):
            raise Unreadable("is not a regular file")
        return self.bytes_of(node)

    def _locate(self, path: str, hops: int) -> tuple[str, Node] | None:
        if path == self.root:
            return path, self._top
        if path in self._located:
            return self._located[path]
        folder, _, name = path.rpartition("/")
        above = self._located.get(folder)
        if path.count("/") >= 2 * limits.FOLDER_DEPTH:
            above = None
        elif above is None and within(folder, self.root):
            above = self._locate(folder, hops)
        located: tuple[str, Node] | None = None
        if above and isinstance(above[1], Folder):
            node = above[1].children.get(name)
            if not isinstance(node, Symlink):
                located = (f"{above[0]}/{name}", node) if node else None
            elif hops < LINK_HOPS:
                located = self._locate(join(above[0], node.target), hops + 1)
        self._located[path] = located
        return located
