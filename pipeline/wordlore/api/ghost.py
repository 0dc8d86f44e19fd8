"""The Python API for Ghost hints."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wordlore.api.common import PathArgument, decode_result, locate_dataset

if TYPE_CHECKING:
    from wordlore.core.vocabulary import Vocabulary
    from wordlore.games.ghost.play.hints import GhostHint
    from wordlore.games.ghost.rules import Variant


@decode_result
def hint_ghost(
    fragment: str = "",
    *,
    variant: Variant = "classic",
    min_length: int | None = None,
    vocabulary: Vocabulary = "all",
    players: int = 2,
    ban: str | Iterable[str] = (),
    allow: str | Iterable[str] = (),
    top: int | None = None,
    dataset: PathArgument | None = None,
    config: PathArgument | None = None,
) -> GhostHint:
    """Return the outcome of `fragment` and an evaluation of each legal move, like `hint ghost`.

    `variant`, `min_length` (default: the dataset's first), `vocabulary` and `players` select the
    rule set. `ban` and `allow` remove and add words, and `top` keeps only that many of the most
    frequent words. `dataset` or `config` locates the dataset.
    """
    from wordlore.dataset.connect import open_dataset
    from wordlore.games.ghost.play.hints import compute_hint
    from wordlore.games.ghost.play.session import Session
    from wordlore.games.ghost.rules import SessionOptions
    from wordlore.games.ghost.stage import GHOST

    options = SessionOptions(variant, min_length, vocabulary, players, ban, allow, top)
    with open_dataset(locate_dataset(dataset, config), GHOST) as db:
        return compute_hint(Session.create(db, options), fragment)
