"""Find the URL from which a CI workflow can install the running version of Wordlore."""

import json
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from urllib.parse import quote, urlsplit


@dataclass(frozen=True)
class InstallSource:
    #: The URL for pip, or an empty string if it is unknown.
    url: str = ""
    #: Why `url` may not work in CI, or why it is empty.
    warning: str = ""


def find_install_source() -> InstallSource:
    """Return the source that the installer, such as pip or uv, recorded in direct_url.json."""
    try:
        record = json.loads(metadata.distribution("wordlore").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        record = {}
    if "url" not in record:
        return InstallSource(
            warning="This installation of Wordlore has no record of its source URL."
        )
    if record["url"] == Path.cwd().as_uri():  # The project is in Wordlore's own repository.
        return InstallSource("file://${{ github.workspace }}")
    commit = record.get("vcs_info", {}).get("commit_id", "")
    return _create_public_source(record["url"], commit, record.get("subdirectory", ""))


def _create_public_source(recorded_url: str, commit: str, subdirectory: str) -> InstallSource:
    """Return `recorded_url` without credentials or query, and with HTTPS for SSH: CI has no key."""
    parts = urlsplit(recorded_url)
    if parts.scheme == "file" or parts.hostname in (None, "localhost", "127.0.0.1", "::1"):
        return InstallSource(
            warning="Wordlore was installed from a local source, so the workflow needs a URL, "
            "such as git+https://HOST/OWNER/wordlore@COMMIT."
        )
    is_http = parts.scheme in ("http", "https")
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    url = (origin if is_http else f"https://{parts.hostname}") + quote(parts.path, safe="/%+")
    url = f"git+{url}@{commit}" if commit else url
    url += f"#subdirectory={quote(subdirectory)}" if subdirectory else ""
    if "@" in parts.netloc or parts.query or not is_http:
        return InstallSource(
            url, f"The workflow installs {url} without credentials, so it must be public."
        )
    return InstallSource(url)
