"""Run the example queries, whose first rows the pages display."""

import json
from collections.abc import Iterator
from typing import Any

from wordlore.dataset.database import Database
from wordlore.query.examples import Example, find_example
from wordlore.site.language import get_site_language
from wordlore.site.options import SiteOptions
from wordlore.site.output import FileTaskOutput, finish_file_task
from wordlore.site.pages.queries import translate_examples
from wordlore.site.redaction import open_redacted_connection
from wordlore.tasks.context import TaskContext

MAX_EXAMPLE_ROWS = 8
#: The examples that analyse every word, which is slow. Each row depends only on the words in it,
#: which are isograms or anagrams. So they can run on those alone, and before bans.
WORD_EXAMPLES = ("anagram_families", "longest_isograms", "reversals")


def run_word_examples(context: TaskContext, options: object) -> dict[str, Any]:
    """Return the result of each of `WORD_EXAMPLES` for the words before bans, by name."""
    context.db.use_decoded_relations()
    context.db.run("normalise/is_isogram", {"letters": context.db.alphabet.codes})
    context.db.run("site/example_words")
    return {name: _fetch_result(context.db, find_example(name)) for name in WORD_EXAMPLES}


def run_examples(context: TaskContext, options: SiteOptions) -> FileTaskOutput:
    """Run the examples. The value maps each query to its column names and first rows."""
    with open_redacted_connection(context.db) as db:
        db.use_decoded_relations()
        banned_words = {word for (word,) in db.fetch_rows("site/example_words:banned")}
        reusable_results = {
            name: [columns, rows]
            for name, (columns, rows) in context.inputs["site_word_examples"].items()
            if banned_words.isdisjoint(_flatten(rows))
        }
        results = {
            example.sql: reusable_results.get(example.name) or _fetch_result(db, example)
            for example in translate_examples(get_site_language(db, options))
        }
    return finish_file_task(context, results)


def _fetch_result(db: Database, example: Example) -> Any:
    """Return the column names and the first rows of `example`, as JSON values."""
    result = db.connection.execute(example.sql)
    columns = [column[0] for column in result.description]
    return json.loads(json.dumps([columns, result.fetchmany(MAX_EXAMPLE_ROWS)], default=float))


def _flatten(values: list[Any]) -> Iterator[object]:
    for value in values:
        yield from _flatten(value) if isinstance(value, list) else [value]
