"""The options of the ghost stage."""

from dataclasses import dataclass

from wordlore.core.errors import WordloreError
from wordlore.core.options import declare_option
from wordlore.core.protocols import QueryRunner
from wordlore.games.ghost.rules import MIN_LENGTH_RANGE, PLAYER_COUNT_RANGE, Variant

#: The number of search steps in one unit of `search_limit`.
SEARCH_LIMIT_UNIT = 1_000_000


@dataclass(frozen=True)
class GhostOptions:
    min_length: tuple[int, ...] = declare_option(
        (4,),
        "Minimum length of a word that ends a round. With several, the first is the default.",
        metavar="N,…",
        bounds=MIN_LENGTH_RANGE,
        keeps_order=True,
    )
    players: tuple[int, ...] = declare_option(
        (2, 3, 4),
        "Player counts to solve. The two-player game is always solved.",
        metavar="N,…",
        bounds=PLAYER_COUNT_RANGE,
    )
    variant: tuple[Variant, ...] = declare_option(
        (),
        "Variant to solve besides classic: super, superduper, spook or xghost. May be repeated.",
        metavar="GAME",
    )
    search_limit: int = declare_option(
        5000,
        "Maximum search steps for each rule set of spook or xghost, in millions.",
        bounds=(1, 10**9),
    )

    def __post_init__(self) -> None:
        if not self.min_length:
            raise WordloreError("--min-length takes one or more numbers, such as 4 or 4,3.")


def read_min_lengths(db: QueryRunner) -> list[int]:
    """Return the minimum word lengths that `db` was built with. The first is the default."""
    return [int(length) for length in db.get_settings("ghost")["min_length"].split(",")]
