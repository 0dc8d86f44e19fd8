"""An HTTP server that previews a built site as a static host would serve it."""

import re
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import urlsplit

from wordlore.core.errors import WordloreError
from wordlore.dataset.connect import open_dataset
from wordlore.dataset.outputs import find_modified_file
from wordlore.site.output import ASSETS_DIRECTORY, HASH_LENGTH
from wordlore.site.pages.mkdocs_config import normalise_site_url
from wordlore.site.stage import SITE
from wordlore.tasks.state import TaskState

LOOPBACK_HOST = "127.0.0.1"
#: Matches the path of a script, style or data file, which contains the hash of its contents.
_HASHED_PATH = re.compile(rf"/{ASSETS_DIRECTORY}/(data/.+/)?[0-9a-f]{{{HASH_LENGTH}}}(\.json$|/)")


class PreviewHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # Enables keep-alive.
    disable_nagle_algorithm = True
    #: The Windows registry may map these to other MIME types, which browsers reject.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    server: "PreviewServer"

    def send_head(self) -> BytesIO | BinaryIO | None:
        """Redirect a request outside the base path to the same page under it."""
        base_path = self.server.base_path
        if self.path.startswith(base_path):
            return super().send_head()
        lacks_trailing_slash = urlsplit(self.path).path + "/" == base_path
        self.send_response(HTTPStatus.FOUND)
        self.send_header(
            "Location", base_path if lacks_trailing_slash else base_path + self.path.lstrip("/")
        )
        self.send_header("Content-Length", "0")
        self.end_headers()
        return None

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.server.base_path))

    def send_response(self, code: int, message: str | None = None) -> None:
        """Let browsers cache the files whose names are hashes, and revalidate all the others."""
        super().send_response(code, message)
        is_immutable = code == HTTPStatus.OK and _HASHED_PATH.search(urlsplit(self.path).path)
        self.send_header("Cache-Control", "max-age=86400" if is_immutable else "no-cache")

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Respond to a missing page with the site's 404.html, as a static host does."""
        page = Path(self.directory, "404.html")
        if code == HTTPStatus.NOT_FOUND and page.is_file():
            self.error_message_format = page.read_text(encoding="utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def log_message(self, format: str, *args: Any) -> None:
        """Disable request logging, which would scroll the site's URL out of view."""


class PreviewServer(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # Windows would share a port in use.
    request_queue_size = 64  # A page requests many small files concurrently.
    #: The URL path under which the site is published.
    base_path = "/"

    def __init__(
        self,
        directory: Path,
        port: int,
        host: str = LOOPBACK_HOST,
        handler_class: type[PreviewHandler] = PreviewHandler,
    ) -> None:
        """Bind to `host` and `port` to serve `directory`. Port 0 selects any free port."""
        self._host = host
        try:
            super().__init__(
                (host, port), partial(handler_class, directory=str(directory.absolute()))
            )
        except (OSError, UnicodeError) as error:
            suggestion = "another --port" if host == LOOPBACK_HOST else "another --port or --host"
            cause = getattr(error, "strerror", error)
            raise WordloreError(
                f"Cannot serve on port {port}: {cause}. Choose {suggestion}."
            ) from None

    @property
    def url(self) -> str:
        return f"http://{self._host}:{self.server_port}{self.base_path}"

    def load_base_path(self, dataset: Path) -> None:
        """Set `base_path` from the --site-url stored in `dataset`."""
        with open_dataset(dataset) as db:
            url = db.get_settings(SITE.name).get("site_url")
        self.base_path = urlsplit(normalise_site_url(url)).path if url else "/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Ignore errors: browsers drop connections whenever the visitor navigates away."""


def create_preview_server(dataset: Path, port: int, host: str = LOOPBACK_HOST) -> PreviewServer:
    """Return a server for the site of `dataset`. Raise if the site is missing or stale."""
    site_directory = dataset / "site"
    with open_dataset(dataset, SITE) as db:
        records = TaskState(db).get_stage_records(SITE)
        hashes = {name: digest for record in records for name, digest in record.files.items()}
    if not site_directory.is_dir():
        raise WordloreError(
            f"There is no site in {site_directory}. Run `wordlore build` to rebuild it."
        )
    # Verify docs/, not site/, because MkDocs or Zensical may have rebuilt site/ from it.
    docs_hashes = {name: digest for name, digest in hashes.items() if name.startswith("docs/")}
    if path := find_modified_file(dataset, docs_hashes):
        raise WordloreError(
            f"{path} is missing or changed, possibly by an interrupted build. "
            "Run `wordlore build` to rebuild it."
        )
    server = PreviewServer(site_directory, port, host)
    server.load_base_path(dataset)
    return server
