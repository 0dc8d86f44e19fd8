"""The Jotto section of `wordlore lookup`: how the strategy finds a word."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from wordlore.core.formatting import format_count
from wordlore.dataset.database import Database
from wordlore.games.jotto.rules import compute_score


@dataclass(frozen=True)
class JottoFinding:
    #: The strategy's guesses, ending with the word. Empty if the word is not a target.
    guesses: list[str]
    scores: list[int]
    #: The mixture's expected guesses for the word, and the number of targets that need more.
    #: Both are None if there is no mixture.
    expected_guesses: float | None = None
    harder_secrets: int | None = None
    #: The word's score against each guess of `jotto_blindfold`. Empty if it is not a target.
    blindfold_scores: list[int] = field(default_factory=list)

    def describe(self, format_word: Callable[[str], str]) -> Iterator[str]:
        """Yield lines of text. `format_word` returns a word's display spelling."""
        if not self.guesses:
            yield "A legal guess, but not a secret that the strategy expects."
            return
        *clues, (secret, _) = zip(self.guesses, self.scores, strict=True)
        misses = [f"{format_word(guess)} ({score})" for guess, score in clues]
        turns = ", ".join([*misses, format_word(secret)])
        guess_count = format_count(len(self.guesses), "guess", "guesses")
        yield f"The strategy finds it in {guess_count}: {turns}."
        if self.expected_guesses is not None:
            yield (
                f"The expert needs {self.expected_guesses:.2f} guesses on average. "
                f"Harder secrets: {self.harder_secrets:,}."
            )
        if self.blindfold_scores:
            yield f"Its blindfold scores are {' '.join(map(str, self.blindfold_scores))}."


def look_up_word(db: Database, word: str) -> JottoFinding | None:
    """Return the results for `word` as the secret, or None if its length is not the stage's."""
    settings = db.get_settings("jotto")
    if len(word) != int(settings["length"]):
        return None
    guesses = db.fetch_value("jotto/lookup", word=word) or []
    scores = [compute_score(guess, word) for guess in guesses]
    difficulty = (
        db.fetch_rows("jotto/lookup:difficulty", word=word) if "tree_count" in settings else []
    )
    expected_guesses, harder_secrets = difficulty[0] if difficulty else (None, None)
    # Datasets of releases before 0.5 have no blindfold series.
    has_blindfold = guesses and "blindfold_guesses" in settings
    series = db.fetch_rows("jotto/jotto_blindfold:read") if has_blindfold else []
    blindfold_scores = [compute_score(guess, word) for (guess,) in series]
    return JottoFinding(guesses, scores, expected_guesses, harder_secrets, blindfold_scores)
