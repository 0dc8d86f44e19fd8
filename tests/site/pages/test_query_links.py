"""Each query link reproduces its table in the site's console, for three site configurations."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import wordlore
from tests.games.sets.reference import generate_words
from tests.site.conftest import load_small_list
from tests.site.support import Site, serve_directory, visit_page
from tests.support import run_cli, write_list
from wordlore.query.examples import list_examples
from wordlore.site import output
from wordlore.site.downloads import relations, table_files
from wordlore.site.games import sets

MAX_FILE_BYTES = 2_000_000
#: Returns the URL or CLI command of a query link, and the contents of the table that precedes it.
READ_TABLE_SCRIPT = """(link) => {
  let block = link.previousElementSibling;
  while (block && !block.querySelector("table")) block = block.previousElementSibling;
  const getWord = (a) => new URL(a.href).searchParams.get("q");
  return {
    url: link.querySelector("a")?.href,
    command: link.querySelector(".wl-verbatim")?.textContent,
    grid: [...(block?.querySelectorAll(".wl-grid tbody a") ?? [])].map((a) => [
      new URL(a.href).searchParams.get("at"), String(a.textContent.includes("✓")),
    ]),
    bands: block?.querySelector(".wl-bands") &&
      [...block.querySelectorAll(".wl-bands tbody span")]
        .map((span) => span.title.replace(/[,\\s](?=\\d{3})/g, "")),
    isExample: location.pathname.endsWith("/sql/"),
    isSetsTable: Boolean(block?.querySelector(".wl-sets")),
    rows: [...(block?.querySelectorAll("tbody tr") ?? [])].map((row) => ({
      cells: [...row.cells].map((cell) => cell.textContent.trim()),
      words: [...row.querySelectorAll("a[href*='lookup/']")].map(getWord).concat(
        [...row.querySelectorAll(":is(td, span).wl-word")].flatMap((x) => x.textContent.split(" ")),
      ),
    })),
  };
}"""
RUN_QUERY_SCRIPT = """async (query) => {
  const selectAll = (selector) => [...document.querySelectorAll(`.wl-console ${selector}`)];
  selectAll("textarea")[0].value = query;
  selectAll("form")[0].requestSubmit();
  while (selectAll("[aria-busy]").length)
    await new Promise((resolve) => setTimeout(resolve, 5));
  const getTexts = (elements) => [...elements].map((element) => element.textContent);
  return [getTexts(selectAll("[role=alert]")),
    selectAll("tbody tr").map((row) => getTexts(row.cells))];
}"""


@pytest.fixture(scope="module")
def partitioned_site(tmp_path_factory):
    """A French site with custom Jotto targets, whose Ghost tables are split across files."""
    directory, words = tmp_path_factory.mktemp("partitioned"), load_small_list()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(relations, "_SAMPLE_ROWS", 10_000)
        wordlore.build(
            write_list(directory / "words.txt", words),
            dataset=directory / "dataset",
            targets_file=write_list(
                directory / "targets.txt", [w for w in words if len(w) == 5][::9]
            ),
            players=[2, 3],
            min_length=[3, 4],
            variant=["super"],
            shape="5x5,2x7",
            vocabulary="familiar",
            site_language="fr",
            effort=1,
            console=True,
            max_file_size="2MB",
        )
    with serve_directory(directory / "dataset/site") as url:
        yield Site(directory / "dataset", url)


@pytest.fixture(scope="module")
def oversized_site(tmp_path_factory):
    """A site with no tiers, no set of its first shape, and tables too large to publish."""
    directory = tmp_path_factory.mktemp("large")
    words = [*generate_words(45, 3), *generate_words(12, 4, seed=1), *list(load_small_list())[::2]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(relations, "_SAMPLE_ROWS", 6_000)
        patch.setattr(table_files, "MAX_FETCH_BYTES", 0)
        patch.setattr(sets, "MAX_SORTED_WORD_SETS", 0)
        wordlore.build(
            write_list(directory / "words.txt", words),
            dataset=directory / "dataset",
            players=2,
            variant=["super"],
            shape="4x6,2x3",
            effort=1,
            console=True,
            max_file_size="2MB",
        )
    with serve_directory(directory / "dataset/site") as url:
        yield Site(directory / "dataset", url)


def read_tables(page, url, selector=".wl-query-link"):
    visit_page(page, url)
    return page.locator(selector).evaluate_all(f"(links) => links.map({READ_TABLE_SCRIPT})")


def run_console_query(console, query):
    errors, rows = console.evaluate(RUN_QUERY_SCRIPT, query)
    assert not errors, query
    return rows


def parse_number(text):
    """Return the number in `text`, or None. A comma or space before three digits groups them."""
    normalised = re.sub(r"[,\s](?=\d{3}\b)", "", text).replace(",", ".")
    return float(normalised) if re.fullmatch(r"\d+(\.\d+)?(e-\d+)?", normalised) else None


def tokenise(text):
    return re.findall(r"[\w.]+", text.replace("NULL", ""))


def assert_table_matches(table, rows):
    page_rows = table["rows"]
    if table["grid"]:
        assert sorted(table["grid"]) == rows
    elif table["bands"]:  # A band starts wherever a letter joins the openings.
        previous_openings = ["", *(openings for _, _, openings in rows)]
        assert sorted((text[0], re.search(r"\d+", text)[0]) for text in table["bands"]) == sorted(
            (letter, size)
            for (size, _, openings), previous in zip(rows, previous_openings, strict=False)
            for letter in set(tokenise(openings)) - set(previous)
        )
    elif table["isExample"]:
        for page_row, row in zip(page_rows, rows[:8], strict=True):
            assert tokenise(" ".join(page_row["cells"])) == tokenise(" ".join(row))
    elif table["isSetsTable"]:
        assert [(tokenise(r["cells"][0]), r["cells"][1].split()) for r in page_rows] == [
            (tokenise(words), list(unused)) for words, unused, _ in rows
        ]
    elif "winning_word" in table["url"]:  # One row holds both endings.
        assert [word for row in page_rows for word in row["words"]] == rows[0][1:]
    else:
        for page_row, row in zip(page_rows, rows, strict=True):
            letters = {letter for cell in row if cell.isalpha() for letter in cell}
            assert set(page_row["words"]) <= {"", *tokenise(" ".join(row)), *letters}
            numbers = [float(cell) for cell in row if re.fullmatch(r"[\d.e-]*\d", cell)]
            for number in filter(None, map(parse_number, page_row["cells"])):
                assert any(
                    abs(number - other) < 0.0051 or number == round(other, 1) for other in numbers
                ), (page_row, row)


@pytest.mark.parametrize(
    ("name", "filters"),
    [
        ("site", ["", "word=waltz&unused=q", "word=ch"]),
        pytest.param(
            "partitioned_site",
            ["shape=2x7", "shape=2x7&unused=q&vocabulary=common", ""],
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "oversized_site",
            ["", "shape=2x3&page=2", "shape=2x3&word=b&unused=e"],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_every_query_link_reproduces_its_table(request, new_page, name, filters):
    site, page, console = request.getfixturevalue(name), new_page(), new_page()
    directory = site.dataset / "site"
    pages_with_links = [
        p for p in directory.rglob("index.html") if 'class="wl-query-link' in p.read_text()
    ]
    tables = [
        table
        for path in pages_with_links
        for table in read_tables(
            page, f"{site.url}{path.parent.relative_to(directory).as_posix()}/"
        )
    ]
    opening = site.fetch_value("select guess from jotto_tree where scores = []")
    for path in [
        *(f"sets/?{parameters}" for parameters in filters),
        f"jotto/?opening={opening}+eerie",
    ]:
        (table,) = read_tables(page, site.url + path, ".wl-app .wl-query-link")
        tables.append(table)
    assert len(tables) > len(list_examples()) + 15

    visit_page(console, site.url + "sql/")
    commands = [table["command"] for table in tables if table["command"]]
    assert bool(commands) == (name == "oversized_site")
    for table in tables:
        if table["url"]:
            (query,) = parse_qs(urlsplit(table["url"]).fragment)["q"]
            assert_table_matches(table, run_console_query(console, query))

    (table,) = read_tables(page, site.url + "jotto/strategy/?scores=1")
    rows = run_console_query(console, parse_qs(urlsplit(table["url"]).fragment)["q"][0])
    assert [rows[0][1], rows[1][1]] == [
        opening,
        page.locator(".wl-hero").inner_text().lower().replace("\n", ""),
    ]
    counts = page.locator(".wl-app button small").all_inner_texts()
    assert [row[2] for row in rows[2:]] == [tokenise(text)[0] for text in counts]


@pytest.mark.slow
def test_tables_are_split_to_fit_max_file_size(partitioned_site):
    directory = partitioned_site.dataset / "site"
    assert max(path.stat().st_size for path in directory.rglob("*")) <= MAX_FILE_BYTES
    assert (directory / "downloads/tables/ghost_work-unforced_positions-2.duckdb").exists()


@pytest.mark.slow
def test_the_duckdb_licence_is_published_with_the_engine(partitioned_site):
    licence = next(partitioned_site.dataset.glob("site/sql/*/duckdb-licence.txt"))
    assert "Permission is hereby" in licence.read_text()


@pytest.mark.slow
def test_a_split_table_is_fetched_only_when_queried(partitioned_site, page):
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    visit_page(page, partitioned_site.url + "sql/")
    assert run_console_query(page, "select 'from ghost' as ghost") == [["from ghost"]]
    assert not [url for url in requested_urls if "/tables/" in url]
    digest = "select count(*)::varchar, sum(plies * length(prefix))::varchar from ghost_positions"
    assert run_console_query(page, digest)[0][1] == partitioned_site.fetch_value(
        digest.replace("count(*)::varchar,", "")
    )


@pytest.mark.slow
def test_the_sql_page_is_fully_translated(partitioned_site):
    text = (partitioned_site.dataset / "site/sql/index.html").read_text()
    assert not re.search("first player|A position|Most long words|noqa", text)


@pytest.mark.slow
def test_an_unpublished_table_shows_a_cli_command_but_its_small_view_works(oversized_site, page):
    visit_page(page, oversized_site.url + 'sql/?q=select count(*) as "$n" from ghost_positions')
    command = page.locator(".wl-console .wl-verbatim")
    expect(command).to_have_text(
        'wordlore sql -- "select count(*) as \\"\\$n\\" from ghost_positions"'
    )
    digest = "select md5(list(ghost order by prefix)::varchar) from ghost"
    assert run_console_query(page, digest) == [[oversized_site.fetch_value(digest)]]


@pytest.mark.slow
def test_the_cli_command_of_an_unpublished_table_reproduces_it(oversized_site, page):
    (table, *_) = read_tables(
        page, oversized_site.url + "ghost/", ".wl-grid >> xpath=../../details"
    )
    query = table["command"].removeprefix('wordlore sql -- "').removesuffix('"')
    csv_text = run_cli(
        "sql", "--dataset", oversized_site.dataset, "--format", "csv", "--", query
    ).stdout
    assert [line.split(",") for line in csv_text.splitlines()[1:]] == sorted(table["grid"])


def test_an_oversized_file_is_an_error_and_an_oversized_site_a_warning(tmp_path, monkeypatch):
    class RecordingReporter(list):
        note = list.append

    (tmp_path / "film.mp4").write_bytes(bytes(MAX_FILE_BYTES + 1))
    parts = [output.measure_files(tmp_path, None)]
    with pytest.raises(wordlore.WordloreError, match=r"film\.mp4 .* --max-file-size"):
        output.check_sizes(parts, MAX_FILE_BYTES, RecordingReporter())
    monkeypatch.setattr(output, "GITHUB_PAGES_MAX_BYTES", MAX_FILE_BYTES)
    output.check_sizes(parts, 2 * MAX_FILE_BYTES, notes := RecordingReporter())
    assert "GitHub Pages" in notes[0]


def test_an_invalid_max_file_size_is_rejected():
    for size in ("25", "big", "1MB"):
        with pytest.raises(wordlore.WordloreError, match="--max-file-size"):
            output.parse_max_file_size(size)
