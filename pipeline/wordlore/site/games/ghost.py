"""Write the site's data files for Ghost.

Labels are published only for frequent fragments (those that many words contain) and their
successors. For any other fragment, the browser solves the position from words that it has already
fetched, which is smaller and faster than fetching labels for every rule set.

A frequent fragment's file has two keys. `labels` maps "variant/min_length/vocabulary/players" to
a row for the fragment and for each successor: fragment, loser mask, plies, ending and, in
two-player classic Ghost, the three fields of `Margin`. The ending is an index into `endings`, whose
rows are a word, its tier code and its rank key.

Outside classic Ghost a fragment can occur anywhere in a word, so the words are published as an
inverted index. A key of the index is a minimal infrequent fragment: all its proper substrings are
frequent. Every infrequent fragment contains a key, so the browser fetches one shard, never the
whole list.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count, groupby
from operator import itemgetter
from typing import Any

from wordlore.dataset.database import Database
from wordlore.games.ghost.options import read_min_lengths
from wordlore.games.ghost.play.session import Session
from wordlore.games.ghost.rules import RuleSet
from wordlore.games.ghost.solver.margins import Margin
from wordlore.games.ghost.solver.retrograde import detach_in_memory_results
from wordlore.games.ghost.solver.solved_tree import SolvedTree
from wordlore.games.ghost.words import Word
from wordlore.site.data_files import DataFiles, Shard, to_compact_json
from wordlore.site.game_hooks import GameHooks
from wordlore.site.shards import (
    encode_rank_key,
    hash_rows_by_initial,
    pack_words,
    split_into_chunks,
    stream_rows,
)

#: A fragment is frequent if more than this many words contain it.
FREQUENT_WORDS = 2000


@dataclass
class _LabelFile:
    """The content of one frequent fragment's file."""

    ending_indexes: dict[Word, int] = field(default_factory=dict)
    #: The serialised members of the `labels` object. As text they use a tenth of the memory.
    label_members: list[str] = field(default_factory=list)

    def add_labels(self, tree: SolvedTree, root_fragment: str, margins: dict[str, Margin]) -> None:
        """Add the rows of `root_fragment` and its successors under the rule set of `tree`."""
        roots = [root_fragment]
        positions = [*tree.positions.fetch(roots), *tree.positions.fetch_successors(roots)]
        rows = [
            [fragment, loser_mask, plies, self._intern_ending(word), *margins.get(fragment, ())]
            for fragment, loser_mask, plies, word in positions
        ]
        rule_set_key = "/".join(map(str, vars(tree.rules).values()))
        self.label_members.append(f'"{rule_set_key}":{to_compact_json(rows)}')

    def to_json(self, rows_by_word: Mapping[str, object]) -> str:
        """Return the file's text. `rows_by_word` provides the rows of `endings`."""
        endings = [rows_by_word[word.text] for word in self.ending_indexes]
        return (
            f'{{"endings":{to_compact_json(endings)},"labels":{{{",".join(self.label_members)}}}}}'
        )

    def _intern_ending(self, word: Word) -> int:
        return self.ending_indexes.setdefault(word, len(self.ending_indexes))


def _write_data(db: Database, files: DataFiles) -> dict[str, object]:
    """Write Ghost's data files to `files`, and return its entry of index.json."""
    min_lengths = read_min_lengths(db)
    rule_sets = [RuleSet(*row) for row in db.fetch_rows("site/ghost_rule_sets")]
    rule_sets.sort(key=lambda rules: min_lengths.index(rules.min_length))
    classic_rule_sets = [rules for rules in rule_sets if rules.variant == "classic"]
    super_rule_sets = [rules for rules in rule_sets if rules.variant != "classic"]
    substrings = _find_frequent_fragments(db, is_classic=False) if super_rule_sets else []
    files.write_series("substrings", _create_label_shards(db, super_rule_sets, substrings))
    prefixes = _write_prefix_labels(db, files, classic_rule_sets) if classic_rule_sets else []
    first_keys = []
    if super_rule_sets:
        first_keys = files.write_series("containing", _create_index_shards(db, substrings))
    return {
        "minLength": min_lengths[0],
        "ruleSets": [
            dict(zip(("variant", "minLength", "vocabulary", "players"), row, strict=True))
            for row in (vars(rules).values() for rules in rule_sets)
        ],
        "prefixes": prefixes,
        "substrings": substrings,
        "firstKeys": first_keys,
    }


def _find_root_bans(db: Database, min_length: int) -> list[str]:
    """Return the fewest words whose ban flips or removes the empty position of the default game."""
    with _open_tree(db, RuleSet("classic", min_length, "all", players=2)) as tree:
        return tree.find_bans([""])[""] if tree.is_position("") else []


def _write_prefix_labels(db: Database, files: DataFiles, rule_sets: Sequence[RuleSet]) -> list[str]:
    """Write a label file for each frequent prefix, and return the prefixes.

    Files are cached by first letter, as their labels depend only on the rules and its words.
    """
    prefixes = _find_frequent_fragments(db, is_classic=True)
    hashes = hash_rows_by_initial(db, "ranked_words")
    rules_key = [db.alphabet.codes, [*map(vars, rule_sets)]]
    cache_keys = {
        prefix[:1]: [rules_key, hashes[prefix[0]] if prefix else hashes] for prefix in prefixes
    }

    def create_shards(letters: list[str]) -> Iterator[tuple[str, Shard]]:
        fragments = [prefix for prefix in prefixes if prefix[:1] in letters]
        shards = _create_label_shards(db, rule_sets, fragments)
        return ((shard.label[:1], shard) for shard in shards)

    return files.write_groups("prefixes", cache_keys, create_shards)


def _create_label_shards(
    db: Database, rule_sets: Sequence[RuleSet], fragments: Sequence[str]
) -> Iterator[Shard]:
    """Return a shard for each of `fragments`, with its labels under all `rule_sets`."""
    label_files = {fragment: _LabelFile() for fragment in fragments}
    for rules in rule_sets:
        with _open_tree(db, rules) as tree:
            alphabet = tree.words.alphabet
            moves = (move for root in fragments for move in rules.generate_moves(root, alphabet))
            positions = tree.positions.fetch([*fragments, *moves])  # Prefetch in one query.
            margins = {}
            if rules.has_margins:
                margins = tree.margins.fetch(position.fragment for position in positions)
            for fragment, label_file in label_files.items():
                label_file.add_labels(tree, fragment, margins)
    words = "\n".join({word.text for file in label_files.values() for word in file.ending_indexes})
    rows = db.fetch_rows("site/ghost_endings", words=words) if words else []
    rows_by_word = {
        word: (word, tier_code, encode_rank_key(rank_key)) for word, tier_code, rank_key in rows
    }
    return (Shard(fragment, file.to_json(rows_by_word)) for fragment, file in label_files.items())


def _create_index_shards(db: Database, frequent_fragments: Sequence[str]) -> Iterator[Shard]:
    """Yield the shards of the inverted index in key order. A key's words are all in one shard."""
    result = db.run(
        "site/ghost_index_keys",
        frequent_fragments=frequent_fragments,
        max_key_length=max(map(len, frequent_fragments)) + 1,
    )
    postings = (
        (key, [row[1:] for row in rows])
        for key, rows in groupby(stream_rows(result), itemgetter(0))
    )
    for chunk in split_into_chunks(postings, _take_postings):
        words = sorted({word for _, key_words in chunk for word in key_words})
        yield Shard(chunk[0][0], to_compact_json(pack_words(words)))


def _take_postings(postings: Iterator[tuple[str, list[Any]]]) -> list[Any]:
    """Return the next (key, words) pairs of `postings`, up to about 2 × FREQUENT_WORDS words."""
    chunk, word_count = [], 0
    for key, words in postings:
        chunk.append((key, words))
        word_count += len(words)
        if word_count >= 2 * FREQUENT_WORDS:
            break
    return chunk


def _find_frequent_fragments(db: Database, is_classic: bool) -> list[str]:
    """Return the frequent prefixes if `is_classic`, else the frequent substrings and reversals."""
    fragments = {""}
    for length in count(1):
        rows = db.fetch_rows(
            "site/ghost_frequent_fragments",
            {"is_classic": is_classic},
            fragment_length=length,
            threshold=FREQUENT_WORDS,
            parents=list(fragments),
        )
        if not rows:
            break
        fragments |= {fragment for (fragment,) in rows}
        if not is_classic:
            fragments |= {fragment[::-1] for (fragment,) in rows}
    return sorted(fragments)


@contextmanager
def _open_tree(db: Database, rules: RuleSet) -> Iterator[SolvedTree]:
    """Yield the game tree of `rules`. If it had to be solved in memory, free that afterwards."""
    tree = Session(db, rules).load_solved_tree()
    yield tree
    if tree.db is not db:
        detach_in_memory_results(tree.db)


def _get_template_variables(db: Database) -> dict[str, object]:
    return {
        "ghost_min_lengths": read_min_lengths(db),
        "find_ghost_bans": partial(_find_root_bans, db),
    }


HOOKS = GameHooks(
    _write_data,
    _get_template_variables,
    create_export_views=lambda db: db.run("site/ghost_export_views"),
    # With the most selective column first, the sort is faster and the files compress better.
    sort_keys={
        "ghost_positions": ("prefix", "variant", "min_length", "vocabulary", "players"),
        "ghost_margins": ("prefix", "min_length", "vocabulary"),
        "ghost": ("prefix",),
    },
)
