"""A Python index and an npm registry on loopback, which record what they are asked for."""

import io
import json
import os
import tarfile
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def wheel_bytes(name, version, files, needs=()):
    info = f"{name.replace('-', '_')}-{version}.dist-info"
    headers = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    files = files | {
        f"{info}/METADATA": "\n".join([*headers, *(f"Requires-Dist: {n}" for n in needs), ""]),
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        for path, text in files.items():
            zipped.writestr(path, text)
    return data.getvalue()


def tarball_bytes(top, files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        for path, text in files.items():
            entry = tarfile.TarInfo(f"{top}/{path}")
            entry.size = len(text.encode())
            tar.addfile(entry, io.BytesIO(text.encode()))
    return data.getvalue()


class Registry:
    def __init__(self):
        self.url = ""
        self.pages = {}
        self.asked = []

    def file(self, project, name, data):
        self.pages[f"/files/{name}"] = data
        page = f"/simple/{project}/"
        link = f'<a href="/files/{name}">{name}</a>\n'.encode()
        self.pages[page] = self.pages.get(page, b"") + link

    def wheel(self, name, version, files, tag="py3-none-any"):
        file = f"{name.replace('-', '_')}-{version}-{tag}.whl"
        self.file(name, file, wheel_bytes(name, version, files))
        return f"{self.url}/files/{file}"

    def npm(self, name, files, **fields):
        manifest = {"name": name, "version": "1.0.0", **fields}
        files = files | {"package.json": json.dumps(manifest)}
        self.pages[f"/{name}.tgz"] = tarball_bytes("package", files)
        versions = {"1.0.0": manifest | {"dist": {"tarball": f"{self.url}/{name}.tgz"}}}
        listing = {"name": name, "dist-tags": {"latest": "1.0.0"}, "versions": versions}
        self.pages[f"/{name.replace('/', '%2f')}"] = json.dumps(listing).encode()


@contextmanager
def serving(monkeypatch, home):
    """pip and uv know no other index. npm has no settings, and is left for the test to point."""
    registry = Registry()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            registry.asked.append(self.path)
            page = registry.pages.get(self.path)
            self.send_response(404 if page is None else 200)
            is_listing = self.path.startswith("/simple/")
            self.send_header("Content-Type", "text/html" if is_listing else "application/json")
            self.send_header("Content-Length", str(len(page or b"")))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(page or b"")

        def do_HEAD(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        registry.url = f"http://127.0.0.1:{server.server_port}"
        for name in list(os.environ):
            if name.upper().startswith(("PIP_", "UV", "NPM_CONFIG_")):
                monkeypatch.delenv(name)
        for name, value in {
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"{registry.url}/simple/",
            "PIP_NO_CACHE_DIR": "1",
            "UV_DEFAULT_INDEX": f"{registry.url}/simple/",
            "UV_NO_CACHE": "1",
            "UV_NO_CONFIG": "1",
            "npm_config_cache": str(home / "npm-cache"),
            "npm_config_userconfig": str(home / "npmrc"),
        }.items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield registry
        finally:
            server.shutdown()
