"""The Jotto functions of the Python API."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from wordlore.api.common import PathArgument, decode_result, locate_dataset

if TYPE_CHECKING:
    from wordlore.core.vocabulary import Vocabulary
    from wordlore.games.jotto.play.game import Hint as JottoHint


@decode_result
def hint_jotto(
    clues: Mapping[str, int] | Iterable[tuple[str, int]] = (),
    *,
    vocabulary: Vocabulary | None = None,
    length: int | None = None,
    dataset: PathArgument | None = None,
    config: PathArgument | None = None,
) -> JottoHint:
    """Return the words that match `clues`, and the best next guesses.

    `clues` gives each guess so far with its score. `vocabulary` defaults to the stored strategy's
    targets, and `length` to that of the guesses.
    """
    from wordlore.dataset.connect import open_dataset
    from wordlore.games.jotto.play.game import Game
    from wordlore.lexicon.stage import NORMALISE

    pairs = clues.items() if isinstance(clues, Mapping) else clues
    raw_clues = [f"{guess}={score}" for guess, score in pairs]
    with open_dataset(locate_dataset(dataset, config), NORMALISE) as db:
        game = Game.from_clues(db, raw_clues, length, vocabulary)
        return game.build_hint([game.parse_clue(text) for text in raw_clues])
