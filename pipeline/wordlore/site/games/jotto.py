"""The Jotto data files and template values of the site. site/assets/jotto/ reads the files."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from wordlore.core.vocabulary import list_vocabularies
from wordlore.dataset.database import Database
from wordlore.games.jotto.options import has_custom_targets
from wordlore.games.jotto.rules import Tile, split_into_tiles
from wordlore.lexicon.fair.queries import get_never_secret_words, list_words
from wordlore.site.data_files import DataFiles
from wordlore.site.game_hooks import GameHooks
from wordlore.site.shards import create_keyed_shards, pack_words, stream_rows

_SECRETS_PER_SHARD = 500
#: The lowest tier code of an offensive word in sql/site/coded_words.sql.
_MIN_OFFENSIVE_CODE = 3


def _write_data_files(db: Database, files: DataFiles) -> dict[str, object]:
    """Write the words, strategy, openings and mixture to `files`. Return the index.json entry."""
    settings = db.get_settings("jotto")
    length = int(settings["length"])
    word_rows = db.fetch_rows("site/coded_words:of_length", length=length)
    words = [word for word, *_ in word_rows]
    packed = pack_words(word_rows) | {"hiding": _encode_secret_codes(db, word_rows, length)}
    if has_custom_targets(settings):
        targets = {word for (word,) in db.fetch_rows("jotto/targets:read")}
        packed["own"] = "".join("01"[word in targets] for word in words)
    files.write("jotto-words", packed)
    files.write("jotto-tree", db.fetch_rows("jotto/jotto_tree:read"))
    files.write("jotto/openings", _list_best_openings(db))
    files.write("jotto/blindfold", [guess for _, guess, _ in db.fetch_rows("site/jotto_blindfold")])

    weights, shard_start_keys = [], []
    if "tree_count" in settings:
        masks_by_word = _encode_tile_masks(words)
        for tree, weight in db.fetch_rows("jotto/jotto_mixture:weights"):
            games = stream_rows(db.run("jotto/jotto_mixture:games", tree=tree))
            files.write(f"jotto/trees/{tree}", _build_nested_tree(games, masks_by_word))
            weights.append(weight)
        secrets = stream_rows(db.run("site/jotto_secrets:sorted"))
        shards = create_keyed_shards(secrets, _SECRETS_PER_SHARD)
        shard_start_keys = files.write_series("jotto/secrets", shards)
    return {
        "length": length,
        "targets": "own" if has_custom_targets(settings) else settings["target_vocabulary"],
        "fairVocabulary": settings["target_vocabulary"] if settings["targets"] == "fair" else None,
        "targetCount": int(settings["target_count"]),
        "weights": weights,
        "secrets": shard_start_keys,
    }


def _encode_secret_codes(db: Database, word_rows: list[tuple[Any, ...]], length: int) -> str:
    """Return a digit for each of `word_rows` that says when the computer may choose it as secret.

    The digit is 2 for a fair word, 1 if only a harder game may use it, and 0 for never.
    """
    fair_words = set(list_words(db, is_fair=True, length=length, vocabulary="all"))
    offensive = {word for word, tier_code, _ in word_rows if tier_code >= _MIN_OFFENSIVE_CODE}
    excluded = get_never_secret_words(db) | offensive
    return "".join("0" if word in excluded else "12"[word in fair_words] for word, *_ in word_rows)


def _list_opening_rankings(db: Database) -> list[dict[str, Any]]:
    """Return each non-empty ranking of openings. Its `source` names its query in sql/site/."""
    sources = {True: "jotto_openings", False: "jotto_openings:disjoint"}
    return [
        {"vocabulary": name, "allows_repeats": allows_repeats, "source": source, "rows": openings}
        for name in list_vocabularies(db)
        for allows_repeats, source in sources.items()
        if (openings := db.fetch_dicts(f"site/{source}", vocabulary=name))
    ]


def _list_best_openings(db: Database) -> list[tuple[str, list[str], bool]]:
    """Return (vocabulary, words, allows_repeats) for each ranking's best series of each length."""
    return [
        (ranking["vocabulary"], next(group)["words"], ranking["allows_repeats"])
        for ranking in _list_opening_rankings(db)
        for _, group in groupby(ranking["rows"], itemgetter("word_count"))
    ]


def _encode_tile_masks(words: list[str]) -> dict[str, int]:
    """Return a bit mask of the tiles of each of `words`."""
    bits: dict[Tile, int] = {}
    return {
        word: sum(bits.setdefault(tile, 1 << len(bits)) for tile in split_into_tiles(word))
        for word in words
    }


def _build_nested_tree(games: Iterable[tuple[str]], masks_by_word: dict[str, int]) -> list[Any]:
    """Return the tree of `games`. A node is [guess, {score: child}], and a leaf is [guess]."""
    root: list[Any] = []
    for (game,) in games:
        *misses, target = game.split(" ")
        node, target_mask = root, masks_by_word[target]
        for guess in misses:
            if len(node) < 2:
                node[:] = guess, {}
            node = node[1].setdefault((masks_by_word[guess] & target_mask).bit_count(), [])
        node[:1] = [target]
    return root


HOOKS = GameHooks(
    _write_data_files,
    get_template_variables=lambda db: {"jotto_rankings": _list_opening_rankings(db)},
    fetch_anagram_facts=lambda db: db.fetch_rows("site/jotto_games_by_class"),
    exported_work_tables=("jotto_work.targets",),
)
