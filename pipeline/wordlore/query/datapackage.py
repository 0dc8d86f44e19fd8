"""Describe exported table files as a Frictionless Data Package (https://datapackage.org)."""

import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from wordlore.core.version import __version__
from wordlore.dataset.catalog import ColumnSchema, TableSchema
from wordlore.dataset.database import Database
from wordlore.dataset.manifest import compute_sha256

DESCRIPTOR_FILENAME = "datapackage.json"

#: The descriptor of one file.
Resource = dict[str, Any]

#: The properties that a resource inherits from its package unless it has its own.
_PROVENANCE_KEYS = ("wordloreVersion", "sources", "licenses")
_FORMAT_PROPERTIES: dict[str, dict[str, object]] = {
    # The frictionless package verifies the size and hash of a Parquet file only as a "file". As a
    # "table", it reports both as missing, and rejects lists and nullable integers.
    "parquet": {"type": "file", "mediatype": "application/vnd.apache.parquet"},
    # Without a dialect, readers infer the delimiter from the data, which may be any text.
    "csv": {
        "type": "table",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "lineTerminator": "\n", "skipInitialSpace": False},
    },
}
#: Table Schema types, by a pattern for DuckDB types. Any other scalar type is a "string".
_FIELD_TYPES = {
    "BOOLEAN": "boolean",
    "[A-Z]*INT(EGER)?": "integer",
    r"FLOAT|DOUBLE|DECIMAL\(.*\)": "number",
    "DATE": "date",
}
_URL_PATTERN = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;:!?')\]]")
#: The syntax of a licence identifier, such as CC0-1.0.
_LICENCE_ID_PATTERN = re.compile(r"[-A-Za-z0-9._]+")
_SCOWL_URL = "http://wordlist.sourceforge.net/"


def describe_file(
    path: Path, format: str, table: TableSchema, row_count: int, *, escape_formulas: bool
) -> Resource:
    """Return the descriptor of `path`, which holds `row_count` rows of `table` in `format`."""
    return {
        "name": path.name,  # A package may have the same table in both formats.
        "title": table.name,
        "description": table.description or "",
        "path": path.name,
        "format": format,
        **_FORMAT_PROPERTIES[format],
        "bytes": path.stat().st_size,
        "hash": f"sha256:{compute_sha256(path)}",
        "rowCount": row_count,
        # frictionless verifies `rows` in a "table", but reports it as a mismatch in a "file".
        **({"rows": row_count, "formulasEscaped": escape_formulas} if format == "csv" else {}),
        "schema": {"fields": [_describe_column(column, format) for column in table.columns]},
    }


def fetch_provenance(db: Database) -> dict[str, Any]:
    """Return the Wordlore version, and the sources and licences of the data in `db`.

    The result is safe to publish: like the table `sources`, it omits house-rule files.
    """
    settings = db.get_settings("ingest")
    sources: list[dict[str, str]] = []
    licences: list[dict[str, str]] = []
    if source := settings.get("list_source"):
        sources.append(_create_reference(source))
    if licence := settings.get("list_licence"):
        name = licence if _LICENCE_ID_PATTERN.fullmatch(licence) else "other"
        licences.append({"name": name, **_create_reference(licence)})
    if db.is_stage_built("ingest"):
        sources += db.fetch_dicts("export/input_files")
        credits = db.fetch_dicts("ingest/credits")[0]
        if credits["has_own_words"] and not licences:
            licences.append({"name": "notspecified", "title": "The list's licence is not stated."})
        if credits["has_scowl_words"]:
            licences.append({"name": "SCOWL", "title": "SCOWL's licence", "path": _SCOWL_URL})
        sources += _list_third_party_sources(db, credits)
    return {"wordloreVersion": __version__, "sources": sources, "licenses": licences}


def write_descriptor(path: Path, resources: Sequence[Resource]) -> None:
    """Write a package of `resources`, each of which includes its provenance, to `path`.

    A provenance property moves to the package if all resources agree on it. They can disagree
    after a partial export from a changed dataset.
    """
    shared = {
        key: resources[0][key]
        for key in _PROVENANCE_KEYS
        if resources and all(resource[key] == resources[0][key] for resource in resources)
    }
    package = {
        "name": "wordlore",
        "title": "Words and solved word games, computed by Wordlore",
        **{key: value for key, value in shared.items() if value},
        "resources": [
            {key: value for key, value in resource.items() if key not in shared}
            for resource in sorted(resources, key=lambda resource: resource["path"])
        ],
    }
    path.write_bytes(f"{json.dumps(package, ensure_ascii=False, indent=2)}\n".encode())


def read_intact_resources(path: Path, excluded_paths: Collection[str]) -> list[Resource]:
    """Return the resources in the descriptor `path`, each with its provenance.

    Omit those in `excluded_paths`, and those whose file was modified or deleted.
    """
    if not path.exists():
        return []
    package = json.loads(path.read_bytes())
    provenance = {key: package.get(key, []) for key in _PROVENANCE_KEYS}
    return [
        resource | {key: resource.get(key, value) for key, value in provenance.items()}
        for resource in package["resources"]
        if resource["path"] not in excluded_paths
        and (file := path.parent / resource["path"]).is_file()
        and resource["hash"] == f"sha256:{compute_sha256(file)}"
    ]


def _describe_column(column: ColumnSchema, format: str) -> dict[str, str]:
    """Return the Table Schema field for `column`, with its DuckDB type as `sqlType`."""
    if column.type.endswith("]"):
        field_type = "array" if format == "parquet" else "string"  # In CSV, `[a, b]` is not JSON.
    else:
        matches = (
            name for pattern, name in _FIELD_TYPES.items() if re.fullmatch(pattern, column.type)
        )
        field_type = next(matches, "string")
    return {
        "name": column.name,
        "type": field_type,
        "sqlType": column.type,
        "description": column.description or "",
    }


def _create_reference(text: str) -> dict[str, str]:
    """Return a source or licence whose title is `text`, and whose path is the first URL in it."""
    url = _URL_PATTERN.search(text)
    return {"title": text, "path": url[0]} if url else {"title": text}


def _list_third_party_sources(db: Database, credits: dict[str, Any]) -> list[dict[str, str]]:
    """Return the third-party data in `db` that requires attribution, as on the licence page."""
    definitions = db.get_settings("definitions")
    normalise = db.get_settings("normalise")
    is_used_by_title = {
        "SCOWL, by Kevin Atkinson": credits["has_scowl_words"] or credits["has_scowl_tiers"],
        "wordfreq, by Robyn Speer, including SUBTLEX (CC BY-SA 4.0)": credits["has_wordfreq"],
        "WordNet, by Princeton University (WordNet licence)": (
            definitions.get("has_wordnet") == "true" or normalise.get("lemmatiser") == "wordnet"
        ),
        "Wordlore's model-written glossary": definitions.get("has_wordnet") == "true",
        "Wiktionary, via kaikki.org (CC BY-SA 4.0)": definitions.get("has_wiktionary") == "true",
        "simplemma, by Adrien Barbaresi (data under ODbL, CC BY, CC BY-SA and, for Latin and "
        "Ancient Greek, CC BY-NC-SA)": normalise.get("lemmatiser") == "simplemma",
        "naughty-words, by Shutterstock (CC BY 4.0)": bool(normalise),
    }
    return [{"title": title} for title, is_used in is_used_by_title.items() if is_used]
