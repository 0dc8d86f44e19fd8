"""The options of the jotto stage."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from wordlore.core.options import Files, declare_option
from wordlore.games.jotto.solver.effort import DEFAULT_TREE_COUNT
from wordlore.lexicon.io.files import load_files

#: The kernels store a score in a byte, and a set of scores in a 64-bit mask.
MAX_WORD_LENGTH = 63


@dataclass(frozen=True)
class JottoOptions:
    length: int = declare_option(
        5,
        "The number of letters in each word.",
        bounds=(1, MAX_WORD_LENGTH),
        build_name="jotto_length",
    )
    targets: Literal["common", "familiar", "all", "fair"] | None = declare_option(
        None,
        "The vocabulary of possible secrets (by default the smallest), or only its fair words.",
        describes_list=True,
        conflicts_with=("targets_file",),
    )
    targets_file: Files = declare_option(
        (),
        "A word list of the possible secrets, such as another game's answer list.",
        metavar="FILE",
        describes_list=True,
        conflicts_with=("targets",),
        load=load_files,
    )
    first_guess: tuple[str, ...] = declare_option(
        (),
        "A fixed first guess. Repeat it for several, which are played regardless of scores.",
        metavar="WORD",
        describes_list=True,
        keeps_order=True,
    )
    consistent: bool = declare_option(False, "Guess only targets that match all earlier scores.")
    effort: int = declare_option(
        2, "The search effort, from 1 (greedy) to 5 (takes minutes).", bounds=(1, 5), metavar="1-5"
    )
    max_guesses: int | None = declare_option(
        None,
        "The maximum number of guesses for any target. Fail if no such strategy is found.",
        bounds=(1, 1_000_000),
    )
    trees: int | None = declare_option(
        None,
        "The maximum number of trees in the mixed strategy; 0 for no mixture.  "
        f"[default: {DEFAULT_TREE_COUNT}, or fewer on a long list]",
        bounds=(0, 1000),
    )


def has_custom_targets(settings: Mapping[str, str]) -> bool:
    """Return whether the stage's `settings` select a subset of a vocabulary as the targets."""
    return bool(settings.get("targets_file")) or settings.get("targets") == "fair"
