"""A small site with every feature, served under a sub-path, and browser fixtures."""

import gzip

import pytest
from playwright.sync_api import expect, sync_playwright

import wordlore
from tests.site.support import FIVE_WORD_SETS, SITE_NAME, Site, serve_directory
from tests.support import find_chromium, get_shared_directory, write_list
from wordlore.core import paths
from wordlore.site.data import anagram_classes
from wordlore.site.data import words as word_data
from wordlore.site.games import ghost

expect.set_options(timeout=20_000)
#: DNS is blocked, so no request leaves the machine. Software GPU emulation is slow and not needed.
#: Nor is optimising the SQL console's WebAssembly.
CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--js-flags=--liftoff-only --wasm-lazy-validation",
]


def load_small_list():
    """Return the tiers of a few thousand real words, which include two five-word sets."""
    lines = gzip.decompress(paths.DEFAULT_LIST.read_bytes()).decode().splitlines()[1:]
    sizes = {word: int(size) for word, size in map(str.split, lines) if len(word) < 8}
    five_letter_words = [word for word, size in sizes.items() if len(word) == 5 and size <= 35]
    required_words = [
        "ghost",
        "ghosts",
        "café",
        "spear",
        "pears",
        "reaps",
        "lynch",
        "lynx",
        "nazi",
        "naan",
    ]
    words = {
        *list(sizes)[::40],
        *five_letter_words[::12],
        *required_words,
        *" ".join(FIVE_WORD_SETS).split(),
    }
    tiers = [(35, "common"), (60, "familiar"), (80, "rare")]
    return {
        word: next(tier for max_size, tier in tiers if sizes[word] <= max_size)
        for word in sorted(words)
    }


def build_site(directory):
    with pytest.MonkeyPatch.context() as patch:
        # Small shards, so that a small list has as many shard boundaries as a large one.
        patch.setattr(word_data, "MAX_WORDS_PER_SHARD", 70)
        patch.setattr(anagram_classes, "MAX_CLASSES_PER_SHARD", 40)
        patch.setattr(ghost, "FREQUENT_WORDS", 50)
        wordlore.build(
            write_list(directory / "words.txt", load_small_list()),
            dataset=directory / "dataset",
            players=[2, 3],
            min_length=[4, 3],
            variant=["super", "superduper", "spook"],
            site_name=SITE_NAME,
            console=True,
        )


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    directory = get_shared_directory(tmp_path_factory, "site", build_site)
    with serve_directory(directory) as url:
        yield Site(directory / "dataset", f"{url}dataset/site/")


@pytest.fixture(scope="package")
def browser():
    path = find_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def new_page(browser):
    """A page factory. The test fails if a page throws or makes a request to another host."""
    contexts, errors = [], []

    def record_external_request(request):
        if request.url.startswith("http") and "//127.0.0.1:" not in request.url:
            errors.append(request.url)

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        # Every external request fails, and an event for each of the others would be slow.
        contexts[-1].on("requestfailed", record_external_request)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
