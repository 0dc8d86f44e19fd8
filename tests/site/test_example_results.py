"""The example results that a rebuild reuses equal those of the dataset after its bans."""

import json

import wordlore
from tests.support import run_query, write_list
from wordlore.query.examples import find_example
from wordlore.site.pages import example_results

WORDS = "stressed desserts stop pots spot tops drawer reward uncopyrightable letter"


def test_a_ban_reruns_only_the_word_examples_that_show_it(tmp_path, monkeypatch):
    source, dataset = write_list(tmp_path / "words.txt", WORDS.split()), tmp_path / "dataset"
    bans = write_list(tmp_path / "bans.txt", ["desserts"])
    fetch_result, run_names = example_results._fetch_result, []

    def record_run(db, example):
        run_names.append(example.name)
        return fetch_result(db, example)

    monkeypatch.setattr(example_results, "_fetch_result", record_run)
    wordlore.build(source, dataset=dataset, exclude=bans)
    run_counts = [run_names.count(name) for name in example_results.WORD_EXAMPLES]
    assert run_counts == [2, 1, 2]  # "desserts" is an anagram and a reversal, but no isogram.

    [(record,)] = run_query(
        dataset, "select record from internal.tasks where task = 'site_examples'"
    )
    shown_rows = [rows for _, rows in json.loads(record)["output"]["value"].values()]
    for name in example_results.WORD_EXAMPLES:
        rows = run_query(dataset, find_example(name).sql)[: example_results.MAX_EXAMPLE_ROWS]
        assert [list(row) for row in rows] in shown_rows
