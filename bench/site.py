"""Benchmark the site: its size, and lookup size and latency against the built-in search."""

import gzip
import shutil
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

import wordlore
from bench.harness import WORDLORE, Bench, measure, print_table
from bench.site_sets import time_steps
from wordlore.site.preview import PreviewServer

LOOKUPS = ("ghost", "waltz", "s", "un", "stare", "interchangeable", "unpredictable", "nyctalopia")
BUILT_IN_SEARCH_CONFIG = """site_name: Built-in search
theme: {name: material, font: false, features: [navigation.prune]}
nav: [index.md]
plugins: [{search: {pipeline: []}}]
validation: {nav: {omitted_files: ignore}}
"""
# Times a search inside the page, from the keystroke until its result is in the DOM.
TIME_SEARCH_SCRIPT = """([inputSelector, resultSelector, text]) => new Promise((resolve) => {
    const input = document.querySelector(inputSelector);
    const start = performance.now();
    const hasResult = () => document.querySelector(resultSelector);
    new MutationObserver(() => hasResult() && resolve(performance.now() - start))
        .observe(document.body, { childList: true, subtree: true });
    input.focus();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    input.dispatchEvent(new KeyboardEvent("keyup"));
})"""
TRACK_PAUSES_SCRIPT = """window.longest = 0;
let last;
setInterval(() => {
    const now = performance.now();
    if (last && document.querySelector("[aria-busy]")) {
        longest = Math.max(longest, now - last);
    }
    last = now;
}, 5);"""


def run(bench: Bench) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    if not chromium:
        print("\nThe site's benchmark needs chromium on the PATH.")
        return
    dataset, default_dataset = bench.get_dataset("words_alpha.txt.gz"), bench.directory / "default"
    measure(*WORDLORE, "build", "--dataset", dataset, "--words", 4, "--no-downloads")
    measure(*WORDLORE, "build", "--dataset", default_dataset)
    baseline = _build_baseline_site(dataset, bench.directory / "built-in")

    with sync_playwright() as playwright, _serve_directory(bench.directory) as url:
        browser = playwright.chromium.launch(executable_path=chromium)
        site_url = f"{url}{dataset.name}/site/"
        lookup_selectors = (".wl-search input", ".wl-entry")
        lookups = [
            _time_search(browser, bench.directory, site_url, *lookup_selectors, text)
            for text in LOOKUPS
        ]
        built_in_selectors = (".md-search__input", ".md-search-result__item")
        built_in_times = [
            _time_search(
                browser, bench.directory, f"{url}{baseline.name}/site/", *built_in_selectors, text
            )[0]
            for text in LOOKUPS[:2]
        ]
        ranking_seconds, pause = _time_assistant(browser, f"{site_url}jotto/assistant/")
        explorer_url = f"{url}{default_dataset.name}/site/ghost/explorer/?players=6"
        explorer_seconds = _time_explorer(browser, explorer_url)
        time_steps(browser, bench.directory, f"{site_url}sets/")

    lookup_ms, built_in_ms = (
        statistics.median(ms for ms, _ in lookups),
        statistics.median(built_in_times),
    )
    files = {
        path: path.stat().st_size
        for path in (default_dataset / "site").rglob("*")
        if path.is_file()
    }
    non_download_bytes = sum(
        size for path, size in files.items() if path.parent.name != "downloads"
    )
    print_table(
        "The site",
        ["Measure", "Result", "Target"],
        [
            ["words_alpha: the first lookup on a page, median", f"{lookup_ms:.0f} ms", ""],
            ["The built-in search over the same words", f"{built_in_ms:,.0f} ms", ""],
            ["So a lookup answers sooner by", f"{built_in_ms / lookup_ms:.0f} times", "20 times"],
            [
                "The most that a lookup moves, gzipped",
                f"{max(kb for _, kb in lookups):.0f} KB",
                "100 KB",
            ],
            ["The assistant ranks every opening in", f"{ranking_seconds:.1f} s", ""],
            ["The page's longest pause meanwhile", f"{pause:.0f} ms", "no freeze"],
            ["The default explorer's first letters, six players", f"{explorer_seconds:.1f} s", ""],
            ["The default site, downloads aside", f"{non_download_bytes / 1e6:.1f} MB", "50 MB"],
            ["Its largest file", f"{max(files.values()) / 1e6:.1f} MB", "100 MB"],
        ],
    )


def _build_baseline_site(dataset: Path, directory: Path) -> Path:
    """Build a built-in search site in `directory`, with a word page per two-letter prefix."""
    with wordlore.connect(dataset) as connection:
        rows = connection.execute("select word from words order by word").fetchall()
    (directory / "docs").mkdir(parents=True)
    (directory / "mkdocs.yml").write_text(BUILT_IN_SEARCH_CONFIG)
    (directory / "docs" / "index.md").write_text("# Words\n")
    for prefix, words in groupby((word for (word,) in rows), key=lambda word: word[:2]):
        (directory / "docs" / f"{prefix}.md").write_text(f"# {prefix}\n\n{' '.join(words)}\n")
    measure(sys.executable, "-m", "mkdocs", "build", cwd=directory)
    return directory


@contextmanager
def _serve_directory(directory: Path) -> Iterator[str]:
    with PreviewServer(directory, port=0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def _time_search(
    browser: Browser, root: Path, url: str, input_selector: str, result_selector: str, text: str
) -> tuple[float, float]:
    """Search for `text` on a cold cache. Return the latency in ms and the gzipped KB fetched."""
    with browser.new_page() as page:
        page.goto(url)
        request_paths: list[str] = []
        page.on("request", lambda request: request_paths.append(urlsplit(request.url).path))
        milliseconds = page.evaluate(TIME_SEARCH_SCRIPT, [input_selector, result_selector, text])
        page.wait_for_function("!document.querySelector('[aria-busy]')")
    files = [root / path.lstrip("/") for path in request_paths]
    return milliseconds, sum(
        len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file()
    ) / 1e3


def _time_explorer(browser: Browser, url: str) -> float:
    """Return the seconds until the Ghost explorer at `url` shows its moves."""
    with browser.new_page() as page:
        start = time.perf_counter()
        page.goto(url)
        page.wait_for_selector(".wl-moves")
        return time.perf_counter() - start


def _time_assistant(browser: Browser, url: str) -> tuple[float, float]:
    """Return the seconds to rank guesses with no clues, and the longest main-thread pause in ms."""
    with browser.new_page() as page:
        page.add_init_script(TRACK_PAUSES_SCRIPT)
        start = time.perf_counter()
        page.goto(url)
        page.get_by_label("The best next guesses").wait_for()
        seconds, pause = time.perf_counter() - start, page.evaluate("longest")
    if not pause:
        raise SystemExit("The assistant was never observed busy, so its pauses were not measured.")
    return seconds, pause
