"""The server of `serve --watch`: it reloads open pages and builds downloads on demand.

The live-reload script is injected into each response, and never written to the site's files.
"""

import json
import time
from collections.abc import Callable
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit

from wordlore.core import paths
from wordlore.site.preview import PreviewHandler, PreviewServer

_SCRIPT_PATH, _STATE_PATH = "/_wordlore/reload.js", "/_wordlore/state"


class LiveServer(PreviewServer):
    def __init__(
        self, directory: Path, port: int, host: str, build_downloads: Callable[[], None]
    ) -> None:
        super().__init__(directory, port, host, _LiveHandler)
        self.build_downloads = build_downloads
        #: Changes after each rebuild. A page that was served with another version reloads.
        self.version = ""
        #: The error message of the last build, or None if it succeeded.
        self.error: str | None = None

    def trigger_reload(self) -> None:
        """Make open pages reload, and clear the error."""
        self.version, self.error = str(time.time_ns()), None


class _LiveHandler(PreviewHandler):
    server: LiveServer

    def send_head(self) -> BytesIO | BinaryIO | None:
        server, url_path = self.server, urlsplit(self.path).path
        if url_path == _SCRIPT_PATH:
            return self._send_body(
                (paths.SITE / "preview/reload.js").read_bytes(), "text/javascript"
            )
        if url_path == _STATE_PATH:
            state = {"version": server.version, "error": server.error}
            return self._send_body(json.dumps(state).encode(), "application/json")
        file = Path(self.translate_path(self.path))
        if url_path.startswith(f"{server.base_path}downloads/") and not file.exists():
            server.build_downloads()
        if url_path.startswith(server.base_path) and url_path.endswith(("/", ".html")):
            return self._send_page(file / "index.html" if url_path.endswith("/") else file)
        return super().send_head()

    def _send_page(self, page: Path) -> BytesIO:
        """Send `page` with the reload script. A 404 has it too: the next build may add `page`."""
        script = (
            f'<script type="module" src="{_SCRIPT_PATH}?{self.server.version}"></script>'.encode()
        )
        for file, status in ((page, HTTPStatus.OK), (Path(self.directory, "404.html"), 404)):
            if file.is_file():
                return self._send_body(file.read_bytes() + script, "text/html", status)
        return self._send_body(
            b"<!doctype html><title>No site yet</title>" + script, "text/html", 404
        )

    def _send_body(self, body: bytes, content_type: str, status: int = HTTPStatus.OK) -> BytesIO:
        self.send_response(status)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return BytesIO(body)
