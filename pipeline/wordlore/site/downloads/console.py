"""Add duckdb-wasm, the SQL console's engine, to the site. It is fetched from npm and cached."""

import gzip
import math
import re
import shutil
import subprocess
from pathlib import Path

from platformdirs import user_cache_path

from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.core.hashing import hash_file, hash_json
from wordlore.dataset.temp_directories import create_temp_directory
from wordlore.site.options import SiteOptions
from wordlore.site.output import (
    HASH_LENGTH,
    FileTaskOutput,
    create_site_directory,
    finish_file_task,
    parse_max_file_size,
)
from wordlore.tasks.context import TaskContext

NPM_PACKAGE_DIRECTORY = paths.SITE / "console"
_MODULE_SOURCE = "@duckdb/duckdb-wasm/dist/duckdb-browser.mjs"
_MODULE_FILENAME = "duckdb.js"
_WASM_SOURCE = "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm"
#: Gzipped, because the uncompressed file exceeds some hosts' size limit.
_WASM_FILENAME = "duckdb.wasm.gz"
#: Bundled with Wordlore, because the npm package has no licence file.
_LICENCE_FILENAME = "duckdb-licence.txt"
#: The files copied unchanged: the published name, and the path in node_modules.
_COPIED_FILES = {
    "worker.js": "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js",
    "arrow.js": "apache-arrow/Arrow.es2015.min.js",
    "arrow-licence.txt": "apache-arrow/LICENSE.txt",
    "arrow-notice.txt": "apache-arrow/NOTICE.txt",
}
_NPM_TIMEOUT_SECONDS = 600


def write_console(context: TaskContext, options: SiteOptions) -> FileTaskOutput:
    """Copy the engine to `sql/`. The value is its directory name and the sizes of its Wasm files.

    If the engine cannot be fetched, warn and build the site without the console.
    """
    if not (options.downloads and options.console):
        return finish_file_task(context, None)
    try:
        with context.reporter.track_progress("fetching the console"):
            engine_directory = fetch_engine()
    except (WordloreError, OSError) as error:
        context.reporter.warn(
            f"The site has no SQL console: {str(error).rstrip('.')}, then build again."
        )
        context.retry_reason = "the console could not be fetched"
        return finish_file_task(context, None)
    destination = create_site_directory(context) / "sql" / engine_directory.name
    sizes = copy_engine(engine_directory, destination, parse_max_file_size(options.max_file_size))
    return finish_file_task(context, {"folder": engine_directory.name, "files": sizes})


def fetch_engine() -> Path:
    """Return the engine's directory in the user cache, installing it with npm if it is missing."""
    filenames = (_MODULE_FILENAME, _WASM_FILENAME, *_COPIED_FILES)
    cache_key = hash_json([hash_file(NPM_PACKAGE_DIRECTORY / "package-lock.json"), filenames])
    directory = user_cache_path("wordlore") / f"engine-{cache_key[:HASH_LENGTH]}"
    if not all((directory / name).is_file() for name in filenames):
        with create_temp_directory(directory.parent) as temp_directory:
            _install_packages(temp_directory)
            _extract_engine(temp_directory / "node_modules", temp_directory / "engine")
            shutil.rmtree(directory, ignore_errors=True)
            (temp_directory / "engine").rename(directory)
    return directory


def copy_engine(source: Path, destination: Path, max_file_bytes: int) -> dict[str, int]:
    """Copy the engine from `source` to `destination`, splitting its Wasm to fit `max_file_bytes`.

    Return the size of each Wasm chunk, by file name.
    """
    destination.mkdir(parents=True)
    copied_paths = [source / name for name in (_MODULE_FILENAME, *_COPIED_FILES)]
    for path in (*copied_paths, NPM_PACKAGE_DIRECTORY / _LICENCE_FILENAME):
        shutil.copyfile(path, destination / path.name)
    wasm_bytes = (source / _WASM_FILENAME).stat().st_size
    chunk_count = math.ceil(wasm_bytes / max_file_bytes)
    chunk_bytes = math.ceil(wasm_bytes / chunk_count)
    names = [_WASM_FILENAME]
    if chunk_count > 1:
        names = [f"{_WASM_FILENAME}.{index + 1}of{chunk_count}" for index in range(chunk_count)]
    with (source / _WASM_FILENAME).open("rb") as wasm:
        return {name: (destination / name).write_bytes(wasm.read(chunk_bytes)) for name in names}


def _install_packages(directory: Path) -> None:
    """Run `npm ci` in `directory`. It installs the locked versions and verifies their hashes."""
    npm = shutil.which("npm")
    if not npm:
        raise WordloreError("--console needs npm, which is not on the PATH. Install Node.js")
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(NPM_PACKAGE_DIRECTORY / name, directory / name)
    command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    try:
        result = subprocess.run(
            command,
            cwd=directory,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_NPM_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise WordloreError(
            f"`npm ci` timed out after {_NPM_TIMEOUT_SECONDS} s. Check the network connection"
        ) from None
    if result.returncode:
        cause = result.stderr.strip().partition("\n")[0]
        raise WordloreError(
            f"npm could not fetch duckdb-wasm ({cause}). Check the network connection"
        )


def _extract_engine(node_modules: Path, destination: Path) -> None:
    """Copy the files that the browser needs from `node_modules` to `destination`."""
    destination.mkdir()
    for name, source in _COPIED_FILES.items():
        shutil.copyfile(node_modules / source, destination / name)
    wasm = (node_modules / _WASM_SOURCE).read_bytes()
    (destination / _WASM_FILENAME).write_bytes(gzip.compress(wasm, 6, mtime=0))
    # The module imports Arrow by a bare specifier, which browsers cannot resolve.
    module = (node_modules / _MODULE_SOURCE).read_text(encoding="utf-8")
    module = re.sub(r'import\*as (\w+) from"apache-arrow"', r"const \1=globalThis.Arrow", module)
    (destination / _MODULE_FILENAME).write_text(module, encoding="utf-8")
