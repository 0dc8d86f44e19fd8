"""The SQL console, and the database file that it reads."""

import csv
import gzip
import io
import re
from urllib.parse import quote, unquote, urljoin

import duckdb
import pytest
from playwright.sync_api import expect

from tests.site.support import click_button, visit_page, wait_until_idle
from tests.support import run_query
from wordlore import WordloreError
from wordlore.dataset.catalog import fetch_table_schemas
from wordlore.dataset.database import Database, quote_literal
from wordlore.query.examples import list_examples
from wordlore.query.export import export_table
from wordlore.site.downloads import console


def run_in_console(page, sql):
    page.get_by_label("Query", exact=True).fill(sql)
    click_button(page, "Run")
    wait_until_idle(page)
    return page.get_by_label("Result").locator("tbody td").all_inner_texts()


def test_the_download_has_every_public_table(site):
    with duckdb.connect(site.dataset / "site/downloads/wordlore.duckdb", read_only=True) as file:
        assert file.execute("show tables").fetchall() == run_query(site.dataset, "show tables")
        for (table,) in run_query(site.dataset, "show tables"):
            digest = f"select count(*), sum(hash(t::varchar)) from {table} as t"
            if table != "settings":  # The site's settings are stored after this file is written.
                assert file.execute(digest).fetchall() == run_query(site.dataset, digest), table
        assert file.execute("from duckdb_tables() where schema_name ^@ 'in'").fetchall() == []


def test_the_engine_and_database_are_fetched_on_the_first_query(site, page):
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    visit_page(page, site.url + "sql/")
    assert not [url for url in requested_urls if "engine-" in url]

    visit_page(page, site.url + "sql/?q=" + quote("select jotto_score('glass', 'sissy') -- Mine;"))
    expect(page.get_by_label("Result").locator("td")).to_have_text("2")
    (index,) = site.dataset.glob("site/wordlore/data/index/*.json")
    (version,) = [url.partition("?")[2] for url in requested_urls if "wordlore.duckdb" in url]
    assert version and version not in index.name + index.read_text()


def test_a_script_shows_its_last_result_and_updates_the_url(site, page):
    visit_page(page, site.url + "sql/")
    moves = site.fetch_value("select best_moves::varchar from ghost where prefix = 'lyn'")
    assert run_in_console(
        page, "select 'é;'; select best_moves, null from ghost where prefix = 'lyn';"
    ) == [
        moves,
        "NULL",
    ]
    assert "best_moves" in unquote(page.url)


def test_every_example_runs_from_the_menu(site, page):
    visit_page(page, site.url + "sql/")
    for example in list_examples():
        page.get_by_label("Example queries").select_option(label=example.title)
        wait_until_idle(page)
        expect(page.get_by_role("button", name="Download CSV")).to_be_visible()
    menu = page.get_by_label("Example queries")
    expect(menu.locator(":checked")).to_have_text(example.title)
    page.get_by_label("Query", exact=True).fill("from words")
    expect(menu).to_have_value("")


def test_an_unrun_query_survives_choosing_an_example(site, page):
    draft = "select 'unfinished' from"
    visit_page(page, site.url + "sql/")
    editor, menu = page.get_by_label("Query", exact=True), page.get_by_label("Example queries")
    restore_button = page.get_by_role("button", name="Restore my query")
    expect(restore_button).to_be_hidden()
    editor.fill(draft)
    menu.select_option(index=1)
    expect(editor).to_have_value(menu.input_value())
    page.go_back()
    expect(editor).to_have_value(draft)

    menu.select_option(index=1)
    menu.select_option(index=2)
    restore_button.click()
    expect(editor).to_have_value(draft)
    expect(restore_button).to_be_hidden()
    page.reload()
    expect(editor).to_have_value(draft)

    page.locator(".wl-query-link a").first.click()
    restore_button.click()
    expect(editor).to_have_value(draft)


def test_errors_are_shown_without_the_wrapper_query(site, page):
    visit_page(page, site.url + "sql/")
    for sql, message in [
        ("select wrod from words", "wrod"),
        ("selec 1", 'Parser: syntax error at or near "selec"'),
        ("select 'a; select 1", "Parser: unterminated"),
        ("select from where; select 1", "syntax error"),
        ("from 'https://example.org/a.csv'", "Error"),
        ("select word::integer from words", "Conversion"),
        ("select if(range < 400, range::varchar, 'x')::integer from range(500)", "Conversion"),
        ("delete from words", "read-only"),
    ]:
        assert run_in_console(page, sql) == []
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(page.get_by_role("alert")).not_to_contain_text(
            re.compile(r"query\(|exception_|\^\s+LINE")
        )


def test_a_query_can_be_run_and_downloaded_after_another_is_stopped(site, page):
    visit_page(page, site.url + "sql/#q=select 1")
    page.get_by_label("Query", exact=True).fill("select sum(range) from range(1e15::bigint)")
    click_button(page, "Run")
    click_button(page, "Stop")
    expect(page.locator(".wl-console")).to_contain_text("Stopped.")
    assert len(run_in_console(page, "select '=1+1, <b>' as a, -range as n from range(600)")) == 1000
    with page.expect_download() as download:
        click_button(page, "Download CSV")
    lines = download.value.path().read_text().splitlines()
    assert (len(lines), lines[0], lines[2]) == (601, "a,n", '"\'=1+1, <b>",-1')


def test_a_query_is_never_sent_to_the_server(site, page):
    visit_page(page, site.url + "sql/?q=select 'opened'")
    expect(page.get_by_label("Result").locator("td")).to_have_text("opened")
    requests = []
    page.context.on("request", lambda request: requests.append(f"{request.url} {request.headers}"))
    assert run_in_console(page, "select 'private + #1 & 100%'") == ["private + #1 & 100%"]
    assert run_in_console(page, f"from read_csv('{site.url}private.csv')") == []
    page.go_back()
    page.reload()
    expect(page.get_by_label("Result").locator("td")).to_have_text("private + #1 & 100%")
    page.evaluate("location.hash = 'example-queries'")
    expect(page.get_by_label("Query", exact=True)).to_have_value("select 'private + #1 & 100%'")
    page.locator(".wl-query-link a").first.click()
    expect(page.get_by_label("Query", exact=True)).not_to_have_value(re.compile("private"))
    assert requests and not re.search("private|opened", " ".join(requests))


def test_the_console_csv_escapes_formulas_as_export_does(site, page, tmp_path):
    cells = ["=1+1", "+1", "-a", "@a", "\t=1", "\r=1", " =1", "a;=1", "a\n@b", "\uff1d1", "a-b"]
    cells += ["\u200b=1", "\x01=1", '"=1']
    texts = ", ".join(f"({quote_literal(cell)})" for cell in cells)
    query = f'select text as "=name", -1.5 as number from (values {texts}) as t(text) order by 1'
    with Database(duckdb.connect()) as db:
        db.connection.execute(f"create table t as {query.replace('=name', 'name')}")
        export_table(db, fetch_table_schemas(db, ["t"])[0], tmp_path / "t.csv", "csv")
    visit_page(page, site.url + "sql/#q=" + quote(query.replace("\r", "' || chr(13) || '")))
    with page.expect_download() as download:
        click_button(page, "Download CSV")
    downloaded, exported = (
        list(csv.reader(io.StringIO(path.read_bytes().decode(), newline="")))
        for path in (download.value.path(), tmp_path / "t.csv")
    )
    assert downloaded[0] == ["'=name", "number"]
    assert downloaded[1:] == exported[1:]
    assert [text for text, _ in downloaded[1:] if "'" not in text] == ["a-b"]
    assert {number for _, number in downloaded[1:]} == {"-1.5"}


@pytest.mark.slow
def test_the_csv_matches_the_displayed_rows_with_a_decompressed_engine(site, page):
    wasm = gzip.decompress(next(site.dataset.glob("site/sql/*/duckdb.wasm.gz")).read_bytes())
    (site.dataset.parent / "unpacked").write_bytes(wasm)
    page.route("**/*.wasm.gz", lambda route: route.continue_(url=urljoin(site.url, "/unpacked")))
    visit_page(page, site.url + "sql/")
    displayed = run_in_console(
        page, "create temp table t as from range(9000); select random() as r from t"
    )
    for _ in range(2):
        with page.expect_download() as download:
            click_button(page, "Download CSV")
        lines = download.value.path().read_text().splitlines()
        assert (len(lines), lines[1:501]) == (9001, displayed)
    assert run_in_console(page, "select if(range < 400000, '1', 'x')::integer from range(500000)")
    click_button(page, "Download CSV")
    expect(page.get_by_role("alert")).to_contain_text("Conversion")


def test_a_cached_engine_needs_no_npm(tmp_path, monkeypatch):
    engine = console.fetch_engine()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert console.fetch_engine() == engine


def test_a_failed_engine_download_is_explained_and_not_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(console, "user_cache_path", lambda _: tmp_path / "cache")
    with pytest.raises(WordloreError, match=r"Install Node\.js"):
        console.fetch_engine()
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'npm error code EINTEGRITY' >&2; exit 1")
    (tmp_path / "npm").chmod(0o755)
    with pytest.raises(WordloreError, match="EINTEGRITY"):
        console.fetch_engine()
    assert not any((tmp_path / "cache").iterdir())
