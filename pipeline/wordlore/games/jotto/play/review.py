"""The post-game review, which compares each guess with the best one available."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.play.hints import evaluate_guess, find_candidates, rank_guesses
from wordlore.games.jotto.rules import Clue, compute_score


class TurnReview(NamedTuple):
    """The actual and the mean number of candidates after the guess played and the best guess."""

    guess: str
    score: int
    remaining: int
    mean_remaining: float
    best_guess: str
    best_remaining: int
    best_mean_remaining: float


def review_game(
    lexicon: Lexicon, candidates: Array, guesses: Sequence[str], secret: str
) -> Iterator[TurnReview]:
    """Yield a review of each of `guesses`, in a game whose `secret` was one of `candidates`."""

    def find_remaining(guess: str) -> Array:
        if guess == secret:
            return candidates[:0]
        return find_candidates(lexicon, [Clue(guess, compute_score(guess, secret))], candidates)

    for guess in guesses:
        played = evaluate_guess(lexicon, candidates, guess)
        alternatives = rank_guesses(lexicon, candidates, 1)
        best = min(played, *alternatives, key=lambda evaluation: evaluation.mean_left)
        yield TurnReview(
            guess,
            compute_score(guess, secret),
            len(find_remaining(guess)),
            played.mean_left,
            best.guess,
            len(find_remaining(best.guess)),
            best.mean_left,
        )
        candidates = find_remaining(guess)
