"""The metadata of an export: `datapackage.json`, and Parquet key-value metadata."""

import hashlib
import json
import lzma

import frictionless
import polars
import pyarrow.parquet
import pytest

import wordlore
from tests.support import ROOT, run_cli, run_query, write_list
from wordlore.dataset.manifest import read_site_manifest


def run_export(dataset, directory, *flags):
    """Run `wordlore export`, and return the descriptor that it wrote."""
    run_cli("export", directory, "--dataset", dataset, *flags)
    return load_verified_package(directory)


def load_verified_package(directory):
    """Return the descriptor in `directory`, after validating it against the files."""
    package = json.loads((directory / "datapackage.json").read_bytes())
    report = frictionless.validate(str(directory / "datapackage.json"))
    assert report.flatten(["message"]) == []
    for resource, task in zip(package["resources"], report.tasks, strict=True):
        path = directory / resource["path"]
        data = path.read_bytes()
        assert resource["bytes"] == len(data)
        assert resource["hash"] == f"sha256:{hashlib.sha256(data).hexdigest()}"
        if resource["format"] == "csv":
            assert task.stats.get("rows", 0) == resource["rowCount"]
        else:
            frame = polars.read_parquet(path)
            assert frame.columns == [field["name"] for field in resource["schema"]["fields"]]
            assert frame.height == resource["rowCount"]
    return package


def index_resources(package):
    return {resource["path"]: resource for resource in package["resources"]}


def build_words(directory, words, **options):
    source = write_list(directory / "words.txt", words)
    wordlore.build(source, dataset=directory / "dataset", stages=["normalise"], **options)
    return directory / "dataset"


@pytest.mark.parametrize(("format", "list_type"), [("csv", "string"), ("parquet", "array")])
def test_descriptor_describes_every_file(solved_dataset, tmp_path, format, list_type):
    resources = index_resources(run_export(solved_dataset, tmp_path, "--format", format))
    assert set(resources) == {path.name for path in tmp_path.glob(f"*.{format}")}
    for resource in resources.values():
        assert all(item["description"] for item in (resource, *resource["schema"]["fields"]))
    words = resources[f"words.{format}"]
    assert [(words["rowCount"],)] == run_query(solved_dataset, "select count(*) from words")
    assert {(f["name"], f["type"], f["sqlType"]) for f in words["schema"]["fields"]} >= {
        ("word", "string", "VARCHAR"),
        ("length", "integer", "INTEGER"),
        ("is_offensive", "boolean", "BOOLEAN"),
        ("spellings", list_type, "VARCHAR[]"),
    }


def test_parquet_metadata_has_the_version_and_descriptions(solved_dataset, tmp_path):
    for resource in run_export(solved_dataset, tmp_path)["resources"]:
        path = tmp_path / resource["path"]
        metadata = pyarrow.parquet.read_metadata(path).metadata
        metadata = {key.decode(): value.decode() for key, value in metadata.items()}
        assert polars.read_parquet_metadata(path) == metadata
        assert metadata["wordlore_version"] == wordlore.__version__
        assert metadata["description"] == resource["description"]
        sql = "select column_name, comment from duckdb_columns() where table_name = ?"
        comments = run_query(solved_dataset, f"{sql} and schema_name = 'main'", metadata["table"])
        assert json.loads(metadata["column_descriptions"]) == dict(comments)


def test_frictionless_detects_a_modified_parquet_file(solved_dataset, tmp_path):
    run_export(solved_dataset, tmp_path, "--table", "words")
    (tmp_path / "words.parquet").write_bytes((tmp_path / "words.parquet").read_bytes()[::-1])
    report = frictionless.validate(str(tmp_path / "datapackage.json"))
    assert report.flatten(["type"]) == [["hash-count"]]


def test_no_defuse_exports_exact_text(solved_dataset, tmp_path):
    flags = ["--format", "csv", "--table", "rejects"]
    for flag, expected in (("--no-defuse", ",=1+1,"), ("--defuse", ",'=1+1,")):
        (resource,) = run_export(solved_dataset, tmp_path, *flags, flag)["resources"]
        assert expected in (tmp_path / "rejects.csv").read_text()
        assert resource["formulasEscaped"] == (flag == "--defuse")


@pytest.mark.parametrize(
    ("licence", "expected"),
    [
        (None, {"name": "notspecified"}),
        ("CC0-1.0", {"name": "CC0-1.0"}),
        ("Libre, voir https://example.org/é.", {"name": "other", "path": "https://example.org/é"}),
    ],
)
def test_descriptor_has_the_source_and_licence(tmp_path, licence, expected):
    dataset = build_words(tmp_path, ["brick"], list_source="Our club", list_licence=licence)
    package = run_export(dataset, tmp_path / "out", "--table", "words")
    assert [source["title"] for source in package["sources"][:2]] == ["Our club", "words.txt"]
    (actual,) = package["licenses"]
    assert actual.items() >= expected.items()


def test_partial_export_keeps_the_provenance_of_earlier_files(tmp_path):
    directory = tmp_path / "out"
    before = run_export(build_words(tmp_path, ["brick"], list_licence="MIT"), directory)
    (directory / "rejects.parquet").write_text("edited")
    (directory / "settings.parquet").unlink()
    dataset = build_words(tmp_path, ["brick", "jumpy"], list_licence="CC0-1.0")
    after = run_export(dataset, directory, "--table", "words")
    resources = index_resources(after)
    assert set(index_resources(before)) - set(resources) == {"rejects.parquet", "settings.parquet"}
    assert "licenses" not in after
    assert resources["words.parquet"]["rowCount"] == 2
    assert resources["words.parquet"]["licenses"][0]["name"] == "CC0-1.0"
    assert resources["sources.parquet"]["licenses"] == before["licenses"]
    assert resources["sources.parquet"]["sources"] == before["sources"]

    (directory / "rejects.parquet").unlink()
    assert run_export(dataset, directory) == run_export(dataset, tmp_path / "clean")


def test_descriptor_lists_both_formats_but_no_removed_file(solved_dataset, tmp_path):
    run_export(solved_dataset, tmp_path / "out", "--table", "words,ghost")
    run_export(solved_dataset, tmp_path / "out", "--table", "ghost", "--format", "csv")
    resources = index_resources(run_export(build_words(tmp_path, ["brick"]), tmp_path / "out"))
    assert {"words.parquet", "ghost.csv"} <= set(resources)
    assert "ghost.parquet" not in resources


def test_user_descriptor_is_not_overwritten(solved_dataset, tmp_path):
    (tmp_path / "datapackage.json").write_text("{}")
    result = run_cli("export", tmp_path, "--dataset", solved_dataset, fails=True)
    assert "datapackage.json: Wordlore did not write it" in result.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("datapackage.json", "{}")
    ]


@pytest.mark.parametrize(
    "archive", sorted(ROOT.glob("tests/dataset/released/*.duckdb.xz")), ids=lambda path: path.name
)
def test_released_dataset_is_described(tmp_path, archive):
    (tmp_path / "wordlore.duckdb").write_bytes(lzma.decompress(archive.read_bytes()))
    package = run_export(tmp_path, tmp_path / "out", "--table", "words")
    assert package["sources"]
    assert package["licenses"]


def test_site_descriptor_matches_the_redacted_downloads_after_a_rebuild(tmp_path):
    source = write_list(tmp_path / "words.txt", ["brick", "jumpy", "vibex", "waltz", "ghost"])
    bans = write_list(tmp_path / "private.txt", ["vibex"])
    options = {"players": 2, "list_licence": "CC0-1.0"}
    wordlore.build(source, dataset=tmp_path / "rebuilt", **options)
    for name in ("rebuilt", "clean"):
        wordlore.build(source, dataset=tmp_path / name, exclude=bans, **options)
    downloads = tmp_path / "rebuilt/site/downloads"
    package = load_verified_package(downloads)
    assert set(index_resources(package)) == {
        path.name for path in downloads.iterdir() if path.suffix in (".csv", ".parquet")
    }
    assert package["licenses"][0]["name"] == "CC0-1.0"
    text = (downloads / "datapackage.json").read_text("utf-8")
    assert text == (tmp_path / "clean/site/downloads/datapackage.json").read_text("utf-8")
    assert "vibex" not in text
    assert "private.txt" not in text
    page = (tmp_path / "rebuilt/site/data/index.html").read_text("utf-8")
    assert 'href="../downloads/datapackage.json"' in page
    assert "site/downloads/datapackage.json" in read_site_manifest(tmp_path / "rebuilt")
