"""Record which files Wordlore generated, so that it replaces those and never a user's.

A manifest maps each relative path to the SHA-256 hashes that the file may have. An empty list
accepts any content. `export` and the site share this format.

The site's manifest is stored as a dotfile, and again under a name that contains its hash. That
second file survives a copy without dotfiles and a build by another site generator, and copying
one build over another leaves the manifests of both.
"""

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

Manifest = dict[str, list[str]]

EXPORT_MANIFEST = ".wordlore-export"
SITE_MANIFEST = ".wordlore-files"
SITE_DIRECTORIES = ("docs", "site")
_HASHED_MANIFEST = re.compile(r"wordlore/files-[0-9a-f]{12}\.json")

_HASHED_ASSET = r"wordlore/(data/(.+/)?[0-9a-f]{12}\.json|[0-9a-f]{12}/.+)"
_THEME_BUNDLE = r"assets/(javascripts|stylesheets)/(.+/)?[\w-]+\.[0-9a-f]{8}\.min\.(js|css)(\.map)?"
#: Every table that a release has offered as a download. Add each new public table.
_DOWNLOAD_TABLES = (
    "alphabet|best_covers|calendar|jotto_(blindfold|disjoint_openings)|"
    "definitions|fair_words|forms|ghost(_(by_size|cribs|margins|positions|searches))?|"
    "jotto_(games|mixture|openings|secrets|tree)|(letter|shape|word)_sets|puzzles|rejects|"
    "settings|shapes|sources|words"
)
#: For files that no manifest lists: pairs of (signature, companions). A path that matches a
#: signature proves an unrecorded build. Only then do the companions, whose names a user could
#: also choose, count as generated.
_UNRECORDED_BUILDS = (
    (  # Wordlore
        re.compile(rf"{_HASHED_ASSET}|downloads/wordlore\.duckdb"),
        re.compile(
            rf"downloads/(({_DOWNLOAD_TABLES})\.(csv|parquet)|(answers|datapackage|guesses)\.json)"
            r"|downloads/tables/[\w-]+-\d+\.duckdb|sql/(index\.(md|html)|engine-[0-9a-f]{12}/.+)"
        ),
    ),
    (  # MkDocs or Zensical
        re.compile(_THEME_BUNDLE),
        re.compile(
            r"search\.(json|js)|search/search_index\.json|sitemap\.xml(\.gz)?|objects\.inv"
            r"|assets/images/favicon\.png|assets/javascripts/(LICENSE|lunr/.+)"
        ),
    ),
)
#: Pages differ when another site generator rebuilds them.
_PAGE = re.compile(r"(.+/)?index\.(md|html)")


def list_paths(directory: str | Path, prefix: str = "") -> Iterator[str]:
    """Yield the relative path of each file, symbolic link and empty directory in `directory`."""
    for entry in os.scandir(directory):
        is_directory = entry.is_dir(follow_symlinks=False)
        children = [*list_paths(entry.path, f"{prefix}{entry.name}/")] if is_directory else []
        yield from children or [prefix + entry.name]


def compute_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_manifest(path: Path) -> Manifest:
    """Return the manifest in `path`, or an empty one if the file is missing or invalid."""
    try:
        entries = json.loads(path.read_bytes())
        if path.name == SITE_MANIFEST and "files" in entries:  # The format of releases up to 0.4.
            return {f"{path.parent.name}/{name}": [] for name in entries["files"]}
        return {name: list(hashes) for name, hashes in entries.items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}


def write_manifest(path: Path, manifest: Manifest) -> None:
    path.write_bytes(json.dumps(manifest, indent=0, sort_keys=True).encode())


def is_generated(root: Path, name: str, manifest: Manifest) -> bool:
    """Return whether `root / name` is a regular file that matches its entry in `manifest`."""
    path = root / name
    if name not in manifest or path.is_symlink() or not path.is_file():
        return False
    return not manifest[name] or compute_sha256(path) in manifest[name]


def write_site_manifest(root: Path) -> None:
    """Record all files of the site directories under `root`, in each of those directories."""
    directories = [root / name for name in SITE_DIRECTORIES if (root / name).is_dir()]
    manifest = {
        f"{directory.name}/{name}": [] if _is_reserved(name) else [compute_sha256(directory / name)]
        for directory in directories
        for name in list_paths(directory)
    }
    for directory in directories:
        write_manifest(directory / SITE_MANIFEST, manifest)
        digest = compute_sha256(directory / SITE_MANIFEST)[:12]
        (directory / "wordlore").mkdir(exist_ok=True)
        write_manifest(directory / f"wordlore/files-{digest}.json", manifest)


def read_site_manifest(root: Path) -> Manifest:
    """Return the union of all manifests in the site directories under `root`."""
    union: Manifest = {}
    for directory in (root / name for name in SITE_DIRECTORIES):
        for path in (directory / SITE_MANIFEST, *directory.glob("wordlore/files-*.json")):
            for name, hashes in read_manifest(path).items():
                union[name] = [*union.get(name, ()), *hashes]
    return union


def is_site_manifest(name: str) -> bool:
    """Return whether `name`, relative to a site directory, is one of the manifest files."""
    return name == SITE_MANIFEST or bool(_HASHED_MANIFEST.fullmatch(name))


def select_generated(directory: Path, names: Collection[str], manifest: Manifest) -> set[str]:
    """Return the `names` in the site directory `directory` that a build generated."""
    paths = {name: f"{directory.name}/{name}" for name in names}
    generated = {name for name in names if is_generated(directory.parent, paths[name], manifest)}
    unlisted = [name for name in names if paths[name] not in manifest]
    for signature, companions in _UNRECORDED_BUILDS:
        if matches := [name for name in unlisted if signature.fullmatch(name)]:
            generated.update(matches, filter(companions.fullmatch, unlisted))
    return generated


def _is_reserved(name: str) -> bool:
    """Return whether a recorded file counts as generated even after its content has changed.

    Any other file is hashed: a user may replace one that came from --site-extras, such as CNAME.
    """
    patterns = (_PAGE, *(pattern for pair in _UNRECORDED_BUILDS for pattern in pair))
    return any(pattern.fullmatch(name) for pattern in patterns)
