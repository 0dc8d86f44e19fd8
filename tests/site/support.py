"""Helpers for serving a built site and driving it in a browser."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support import run_query
from wordlore.site.preview import PreviewServer

SITE_NAME = """Tom & "Jo's" <img src=x> *club*: {{ 7*7 }} #1"""
FIVE_WORD_SETS = ["fjord gucks nymph vibex waltz", "chunk fjord gymps vibex waltz"]


@dataclass
class Site:
    dataset: Path
    url: str

    def fetch_column(self, sql, *values):
        return [row[0] for row in run_query(self.dataset, sql, *values)]

    def fetch_value(self, sql, *values):
        return self.fetch_column(sql, *values)[0]


@contextmanager
def serve_directory(directory):
    """Serve `directory` on a free loopback port, and yield its URL."""
    with PreviewServer(directory, port=0) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def visit_page(page, url):
    page.goto(url)
    wait_until_idle(page)


def wait_until_idle(page):
    page.wait_for_function("!document.querySelector('[aria-busy]')")


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def run_search(page, text):
    """Type `text` in the search box, and return the locator of the results."""
    page.get_by_role("searchbox").fill(text)
    wait_until_idle(page)
    return page.get_by_role("region", name="Search results")
