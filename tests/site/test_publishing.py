"""Publishing a site: gh-deploy, Zensical, --site-extras, --site-url and `serve`."""

import re
import shutil
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from babel.messages import pofile
from playwright.sync_api import expect

import wordlore
from tests.site.support import run_search, serve_directory, visit_page
from tests.support import COMMAND, ROOT, run_cli, run_stage, write_list
from wordlore.site.language import LOCALES

URL = "https://example.org/our words"


def run_command(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def built_checkout(tmp_path_factory):
    directory = tmp_path_factory.mktemp("checkout")
    source = write_list(directory / "words.txt", ["brick", "ghost", "lynch", "lynx"])
    wordlore.build(source, dataset=directory / "data/build", site_name="Ours: <1>", site_url=URL)
    shutil.copy(ROOT / "mkdocs.yml", directory)
    return directory


@pytest.fixture
def checkout(built_checkout, tmp_path):
    """A copy of a directory with the repository's layout after `make`."""
    return shutil.copytree(built_checkout, tmp_path / "checkout")


def test_plain_mkdocs_builds_the_same_pages(checkout):
    def read_pages():
        paths = (checkout / "data/build/site").rglob("index.html")
        return {path: re.sub(r">\s+<", "><", path.read_text(encoding="utf-8")) for path in paths}

    expected = read_pages()
    assert "downloads/words.csv" in expected[checkout / "data/build/site/data/index.html"]
    run_command(sys.executable, "-m", "mkdocs", "build", "--strict", cwd=checkout)
    assert read_pages() == expected


@pytest.mark.slow
def test_gh_deploy_publishes_and_leaves_the_dataset_buildable(checkout, tmp_path):
    remote = tmp_path / "remote.git"
    run_command("git", "init", "--bare", remote, cwd=tmp_path)
    for command in (
        ["init"],
        ["config", "user.name", "Test"],
        ["config", "user.email", "test@example.org"],
        ["remote", "add", "origin", remote],
        ["commit", "--allow-empty", "--message", "Start"],
    ):
        run_command("git", *command, cwd=checkout)
    run_command(sys.executable, "-m", "mkdocs", "gh-deploy", "--strict", cwd=checkout)
    home_html = run_command("git", "show", "gh-pages:index.html", cwd=remote)
    assert "<title>Ours: &lt;1&gt;</title>" in home_html
    assert 'href="https://example.org/our%20words/"' in home_html
    run_stage(checkout / "data/build", "site", site_name="Renamed")
    assert "<title>Renamed" in (checkout / "data/build/site/index.html").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("config", ["mkdocs.yml", "data/build/mkdocs.yml"])
def test_zensical_builds_a_working_site(checkout, page, config):
    site = checkout / "data/build/site"
    shutil.rmtree(site)
    run_command(sys.executable, "-m", "zensical", "build", "--strict", "-f", config, cwd=checkout)
    with serve_directory(site) as url:
        visit_page(page, url + "ghost/explorer/?at=lyn")
        expect(page.locator(".wl-app")).to_contain_text("lynch, completed by your opponent")
        expect(run_search(page, "ghost")).to_contain_text("A word of 5 letters")
        expect(run_search(page, "crib")).to_contain_text("Ghost crib sheets")
        page.keyboard.press("Escape")
        page.get_by_role("navigation", name="Sections").get_by_text("Jotto").click()
        expect(page.locator("h1")).to_have_text("Jotto")


def test_extras_add_pages_and_theme_overrides_and_a_broken_link_keeps_the_site(checkout, tmp_path):
    extras, dataset = tmp_path / "extras", checkout / "data/build"
    write_list(extras / "club.md", ["# Our club", "", "We play [Ghost](ghost/index.md)."])
    write_list(extras / "mkdocs.yml", ["copyright: The Tuesday table", "extra_css: [club.css]"])
    write_list(extras / "club.css", ["body { --wl-link: purple }"])
    write_list(
        extras / "overrides/main.html",
        ['{% extends "wordlore.html" %}', "{% block announce %}Finals on Friday{% endblock %}"],
    )
    wordlore.build(dataset=dataset, site_extras=extras)
    home_html = (dataset / "site/index.html").read_text()
    for text in ('href="club/"', "The Tuesday table", "club.css", "Finals on Friday"):
        assert text in home_html

    write_list(extras / "club.md", ["[Gone](nowhere.md)"])
    with pytest.raises(wordlore.WordloreError, match=r"nowhere\.md"):
        wordlore.build(dataset=dataset, site_extras=extras)
    assert (dataset / "site/index.html").read_text() == home_html


def test_quotation_marks_and_tags_in_a_catalogue_are_escaped(checkout, tmp_path, page):
    markup = '" onclick="x <b>&lt;'
    with (LOCALES / "messages.pot").open("rb") as file:
        catalogue = pofile.read_po(file, "fr")
    for message in catalogue:
        if message.id and not message.pluralizable:
            message.string = f"{message.id} {markup}"
    (tmp_path / "extras").mkdir()
    with (tmp_path / "extras/fr.po").open("wb") as file:
        pofile.write_po(file, catalogue)
    dataset = checkout / "data/build"
    run_stage(dataset, "site", site_language="fr", site_extras=tmp_path / "extras")
    for path in (dataset / "site").rglob("*.html"):
        assert not re.search(r"<b>&(amp;)?lt;|<[^<>]*\" onclick=", path.read_text()), path
    with serve_directory(dataset / "site") as url:
        visit_page(page, url + "data/")
        expect(page.locator(".wl-nav a").first).to_have_text(f"Home {markup}")
        toggle = page.locator("label[for^=__palette]:visible")
        assert toggle.get_attribute("title").endswith(markup)


@pytest.mark.parametrize(
    "url", ["example.org", "javascript:alert(1)", 'https://a"b/', "http://a/?b"]
)
def test_invalid_site_url_is_rejected(checkout, url):
    with pytest.raises(wordlore.WordloreError, match="--site-url must be an HTTP or HTTPS URL"):
        run_stage(checkout / "data/build", "site", site_url=url)


def test_serve_lets_browsers_cache_only_existing_hashed_files(site):
    def get_cache_control(path):
        try:
            with urlopen(site.url + path) as response:
                return response.headers["Cache-Control"]
        except HTTPError as error:
            return error.headers["Cache-Control"]

    directory = site.dataset / "site"
    for pattern in ("wordlore/*/main.js", "wordlore/data/words/*", "wordlore/data/jotto/trees/*"):
        path = next(directory.glob(pattern)).relative_to(directory).as_posix()
        assert get_cache_control(path) == "max-age=86400"
    for path in ("", "jotto/", "downloads/words.csv", "wordlore/data/words/0123456789ab.json"):
        assert get_cache_control(path) == "no-cache"


def test_serve_uses_the_base_path_and_rejects_a_stale_site(checkout):
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"], cwd=checkout, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if "//127.0.0.1:" in word)
            assert b"Ours" in urlopen(url).read()
            assert url.endswith("/our%20words/")
            port = str(urlsplit(url).port)
            assert urlopen(f"http://127.0.0.1:{port}/ghost/").url == url + "ghost/"
            assert urlopen(url + "jotto").url == url + "jotto/"
            assert "--port" in run_cli("serve", "--port", port, cwd=checkout, fails=True).stderr
        finally:
            server.terminate()
    assert server.returncode == 0
    run_stage(checkout / "data/build", "ghost", min_length=3)
    assert "wordlore site" in run_cli("serve", cwd=checkout, fails=True).stderr
