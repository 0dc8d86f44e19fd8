"""`sql run` blocks in user pages."""

import html
import re
from urllib.parse import unquote

import pytest

import wordlore
from tests.support import run_query
from wordlore import WordloreError
from wordlore.site.pages.sql_blocks import MAX_DISPLAYED_ROWS

ARTICLE = """# Our words

```sql run
select word, '<b>*{{ 1 }}*</b>' as "a<i>", 1.50 as price, now() as "at" from words order by word;
```

````markdown
```sql run
not run
```
````

~~~SQL run
from range(1000000000000) -- Only the row limit ends this.
~~~

```sql run
pivot words on length using count(*) group by is_offensive
```
"""


def build_page(directory, page, *lists):
    """Build a site with the Markdown `page` at notes/club/, and return that page's HTML."""
    (directory / "extras/notes").mkdir(parents=True, exist_ok=True)
    (directory / "extras/notes/club.md").write_text(page, newline="\r\n")
    wordlore.build(*lists, dataset=directory, site_extras=directory / "extras", words=2, players=2)
    return (directory / "site/notes/club/index.html").read_text().split("<article")[1]


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("live")
    build_page(directory, ARTICLE, ["brick", "ghost"])
    return directory


def test_blocks_render_escaped_tables_of_the_current_list(directory):
    page = build_page(directory, ARTICLE, ["brick", "lynx"])
    words, numbers, _ = re.findall(r"<table.*?</table>", page, re.DOTALL)
    cells = [html.unescape(cell) for cell in re.findall(r"<td>(.*?)</td>", words)]
    assert cells[::4] == ["brick", "lynx"]
    assert cells[1:3] == ["<b>*{{ 1 }}*</b>", "1.50"]
    assert "<b>" not in words and "<i>" not in words
    assert numbers.count("<td>") == MAX_DISPLAYED_ROWS
    assert f"first {MAX_DISPLAYED_ROWS} rows" in page and "not run" in page
    assert unquote(re.search(r'href="../../sql/#q=(.*?)"', page)[1]).startswith("select word")


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("select word,\n  wrod from words", r"notes/club.md, line 5: .*wrod"),
        ("-- Oops.\ndelete from words", "club.md, line 5: .* must be one query"),
        ("select 1; select 2", "one query"),
        ("", "one query"),
        ("select sum(range) from range(1e18::bigint)", "club.md, line 4: .* time limit"),
    ],
)
def test_invalid_block_fails_the_build_with_its_file_and_line(directory, monkeypatch, sql, message):
    monkeypatch.setattr("wordlore.query.timeout.TIMEOUT_SECONDS", 1)
    with pytest.raises(WordloreError, match=message):
        build_page(directory, f"# Ours\n\n```sql run\n{sql}\n```\n")
    assert run_query(directory, "select count(*) from words") == [(2,)]
