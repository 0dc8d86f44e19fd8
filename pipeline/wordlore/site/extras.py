"""Load --site-extras: the user's pages, MkDocs settings, theme overrides and catalogues."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.core.options import Files, InputFile

MKDOCS_FILENAME = "mkdocs.yml"
OVERRIDES_PREFIX = "overrides/"
MAX_TOTAL_BYTES = 100_000_000
#: Hidden files, and backup or temporary files from editors, merges and operating systems.
_IGNORED_NAME_PATTERN = re.compile(
    r"\..*|.*~|#.*#|~\$.*|~.*\.tmp|thumbs\.db|ehthumbs\.db|desktop\.ini|__macosx|__pycache__"
    r"|.*\.(bak\d*|backup|bk|bkp|wbk|old|orig|rej|save(\.\d+)?|autosave|sw[nop]|tmp|temp)"
    r"|.*(___jb_(old|tmp|bak)___|\.kate-swp|\.crswap|\.(bak|backup|orig)\.\w+)",
    re.IGNORECASE | re.DOTALL,
)


def load_extras(directory_name: str) -> Files:
    """Return the non-ignored files under `directory_name`, each named by its relative path."""
    directory = Path(directory_name)
    if not directory.is_dir():
        raise WordloreError(f"--site-extras {directory} is not a directory.")
    by_name = {path.relative_to(directory).as_posix(): path for path in _find_files(directory)}
    try:
        if sum(path.stat().st_size for path in by_name.values()) > MAX_TOTAL_BYTES:
            raise WordloreError(
                f"--site-extras {directory} contains more than {MAX_TOTAL_BYTES // 10**6} MB. "
                "Use a directory that contains only the site's files."
            )
        return tuple(InputFile(name, by_name[name].read_bytes()) for name in sorted(by_name))
    except OSError as error:
        raise WordloreError(f"Cannot read {error.filename}: {error.strerror}.") from None


def _find_files(directory: Path) -> Iterator[Path]:
    """Yield the non-ignored files under `directory`, and symlinks that resolve to one of them."""
    candidates = {
        path
        for path in directory.rglob("*")
        if path.is_file()
        and not any(map(_IGNORED_NAME_PATTERN.fullmatch, path.relative_to(directory).parts))
    }
    allowed_targets = {directory.resolve() / path.relative_to(directory) for path in candidates}
    return (path for path in candidates if path.resolve() in allowed_targets)


def list_custom_pages(extras: Files) -> list[str]:
    """Return the names of the Markdown pages in `extras`."""
    names = [file.name for file in _select_site_files(extras)]
    return [
        name for name in names if name.endswith(".md") and not name.startswith(OVERRIDES_PREFIX)
    ]


def _select_site_files(extras: Files) -> list[InputFile]:
    """Return `extras` without mkdocs.yml, catalogues and READMEs that clash with an index page.

    MkDocs uses a README.md as its directory's index page. If the directory already has one, the
    README only documents the directory.
    """
    templates = (
        path.relative_to(paths.SITE / "pages") for path in paths.SITE.glob("pages/**/*.md.jinja")
    )
    files_by_name = {file.name: file for file in extras}  # A later directory takes precedence.
    names = {template.with_suffix("").as_posix() for template in templates} | files_by_name.keys()
    clashing_readmes = {
        name.removesuffix("index.md") + "readme.md" for name in names if name.endswith("index.md")
    }
    return [
        file
        for file in files_by_name.values()
        if file.name != MKDOCS_FILENAME
        and not file.name.endswith((".po", ".pot", ".mo"))
        and file.name.lower() not in clashing_readmes
    ]


def write_extras(extras: Files, docs_directory: Path, theme_directory: Path) -> None:
    """Write overrides to `theme_directory` and other `extras` to `docs_directory`, overwriting."""
    for file in _select_site_files(extras):
        directory = theme_directory if file.name.startswith(OVERRIDES_PREFIX) else docs_directory
        path = directory / file.name.removeprefix(OVERRIDES_PREFIX)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.data)
