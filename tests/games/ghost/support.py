"""Helpers that build small solved datasets, query them and play on them."""

import random
from contextlib import contextmanager

from tests.support import create_dataset, run_query, write_list
from wordlore.dataset.connect import open_dataset
from wordlore.games.ghost.play.hints import compute_hint
from wordlore.games.ghost.play.session import Session
from wordlore.games.ghost.rules import SessionOptions


def generate_words(seed, count, letters="abż", length_range=(1, 6)):
    """Return up to `count` distinct random words. Few `letters` give a tree with many branches."""
    rng = random.Random(seed)
    words = ("".join(rng.choices(letters, k=rng.randint(*length_range))) for _ in range(count))
    return sorted(set(words))


def build_ghost_dataset(directory, words, *, offensive=(), is_ranked=False, **ghost_options):
    """Return a solved dataset whose alphabet is the letters of `words`.

    If `is_ranked`, `words` is in descending order of frequency.
    """
    list_options = {"alphabet": "".join(sorted(set("".join(words))))}
    if offensive:
        list_options["offensive"] = [write_list(directory / "offensive.txt", offensive)]
    if is_ranked:
        lines = [f"{word},{rank}" for rank, word in enumerate(words, 1)]
        words = write_list(directory / "words.csv", ["word,rank", *lines])
    return create_dataset(
        directory, words, stages="ghost", **list_options, **{"players": [2]} | ghost_options
    )


def fetch_positions(dataset, variant="classic", players=2, vocabulary="all", min_length=None):
    return run_query(
        dataset,
        """select prefix, is_word, is_reachable, outcome, plies, best_moves from ghost_positions
        where variant = ? and players = ? and vocabulary = ? and coalesce(min_length = ?, true)
        order by prefix""",
        *(variant, players, vocabulary, min_length),
    )


def fetch_crib(dataset, seat, vocabulary="all", min_length=None):
    sql = """select word from ghost_cribs
        where seat = ? and vocabulary = ? and coalesce(min_length = ?, true)"""
    return {word for (word,) in run_query(dataset, sql, seat, vocabulary, min_length)}


def get_hint(db, fragment="", **options):
    return compute_hint(Session.create(db, SessionOptions(**options)), fragment)


def load_tree(db, is_preloaded=False, **options):
    return Session.create(db, SessionOptions(**options)).load_tree(is_preloaded=is_preloaded)


@contextmanager
def open_tree(dataset, **options):
    with open_dataset(dataset) as db:
        yield load_tree(db, **options)


class ScriptedPlayer:
    """Plays `moves` in order (None is a challenge), and answers with `challenge_answer`."""

    def __init__(self, name, *moves, challenge_answer=""):
        self.name, self._moves, self._challenge_answer = name, iter(moves), challenge_answer

    def choose_move(self, tree, fragment):
        return next(self._moves)

    def answer_challenge(self, tree, fragment):
        return self._challenge_answer


def finish_round(events):
    """Exhaust the generator `events` from `play_round`, and return its `RoundLost` result."""
    while True:
        try:
            next(events)
        except StopIteration as stop:
            return stop.value


def assert_cribs_win(dataset, reference, vocabulary="all", min_length=None):
    """Assert that each crib sheet beats every reply in `reference`, and has no unused word."""

    def collect_final_words(fragment, seat, crib):
        if fragment in reference.terminals:
            assert len(fragment) % 2 == seat - 1, f"seat {seat} completed {fragment}"
            return {fragment}
        moves = reference.list_moves(fragment)
        if len(fragment) % 2 == seat - 1:
            moves = {word[: len(fragment) + 1] for word in crib if word.startswith(fragment)}
            assert len(moves) == 1, f"seat {seat} has no unique reply to {fragment}"
        return set().union(*(collect_final_words(move, seat, crib) for move in moves))

    sql = """select seat, opening, list(word) from ghost_cribs
        where vocabulary = ? and coalesce(min_length = ?, true) group by all"""
    for seat, opening, crib in run_query(dataset, sql, vocabulary, min_length):
        assert collect_final_words(opening, seat, crib) == set(crib)
