"""Measure the latency and download size of each step of filtering 26 million sets on the site."""

import gzip
import statistics
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from bench.harness import print_table

_ROUND_COUNT = 5
#: The user's actions, in order: a control's selector, and its new value or None for a click.
_STEPS = {
    "Choose `fjord`": (".wl-app input", "fjord"),
    "Turn the page": (".wl-app button:text-is('Next page')", None),
    "Add `waltz`": (".wl-app input", "fjord waltz"),
    "Choose `stare`": (".wl-app input", "stare"),
    "Choose `jumpy`": (".wl-app input", "jumpy"),
    "Type `g`, the start of a word": (".wl-app input", "g"),
    "Leave `e` unused as well": (".wl-app label:has-text('Unused') select", "e"),
    "Clear the words": (".wl-app input", ""),
}
# Returns the milliseconds from the event until the rows appear, and until the count appears.
_TIME_STEP = """(control, value) => new Promise((resolve) => {
    const status = document.querySelector(".wl-app [role=status]");
    const start = performance.now();
    let rows;
    new MutationObserver((_, observer) => {
        rows ??= performance.now() - start;
        if (status.textContent.includes("Counting")) return;
        observer.disconnect();
        resolve([rows, performance.now() - start]);
    }).observe(status, { childList: true });
    if (value === null) return control.click();
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def time_steps(browser: Browser, root: Path, url: str) -> None:
    rounds = [_measure_round(browser, root, url) for _ in range(_ROUND_COUNT)]
    print_table(
        "The Sets page of words_alpha, 4 × 5 (target: 200 ms and 200 KB a step)",
        ["Step", "Rows, ms", "Count, ms", "KB, gzipped"],
        (
            [step, *(f"{statistics.median(n):.0f}" for n in zip(*figures, strict=True))]
            for step, *figures in zip(["Open the page", *_STEPS], *rounds, strict=True)
        ),
    )


def _measure_round(browser: Browser, root: Path, url: str) -> list[tuple[float, ...]]:
    """Return each step's figures. Opening the page is timed from `load`, with an empty cache."""
    fetched: list[Path] = []

    def drain_fetched_kilobytes() -> float:
        files = [file for file in fetched if file.is_file() and "wordlore" in file.parts]
        fetched.clear()
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e3

    with browser.new_context() as context:
        context.on("request", lambda r: fetched.append(root / urlsplit(r.url).path.lstrip("/")))
        page = context.new_page()
        page.goto(url)
        open_ms = page.wait_for_function(
            "document.querySelector('.wl-app [role=status]')?.textContent.includes('Matching')"
            "&& performance.now() - performance.getEntriesByType('navigation')[0].loadEventStart"
        ).json_value()
        figures: list[tuple[float, ...]] = [(open_ms, open_ms, drain_fetched_kilobytes())]
        for control, value in _STEPS.values():
            figures.append(
                (*page.locator(control).evaluate(_TIME_STEP, value), drain_fetched_kilobytes())
            )
    return figures
