"""`wordlore lookup`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

from wordlore.cli.help import format_examples
from wordlore.cli.options import DatasetFlag, FormatFlag
from wordlore.cli.terminal import print_json, print_lines
from wordlore.core.definitions import format_definition
from wordlore.core.formatting import format_count, format_list
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.core.spelling import REJECTION_EXPLANATIONS, get_display_spellings
from wordlore.lexicon.fair.queries import UNFAIR_EXPLANATIONS
from wordlore.lexicon.stage import NORMALISE

if TYPE_CHECKING:
    from wordlore.dataset.database import Database
    from wordlore.query.lookup import Lookup

app = typer.Typer()

#: The explanation of each `Lookup.reason`.
_EXPLANATIONS = REJECTION_EXPLANATIONS | {
    "not listed": "no list has it",
    "heading": "it was detected as a heading",
    "not matched": "--pattern does not match its line",
    "garbled": "its characters are garbled",
}


@app.command(epilog=format_examples("lookup crane", "lookup jnana Paris --format json"))
def lookup(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Words to look up.")],
    format: FormatFlag = "text",
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Show why a word is accepted or rejected, and its results in each game."""
    from wordlore.dataset.connect import open_dataset
    from wordlore.query.lookup import look_up_words

    with open_dataset(dataset, NORMALISE) as db:
        results = look_up_words(db, words)
        if format == "json":
            print_json(results)
        else:
            print_lines("\n\n".join("\n  ".join(_format_result(db, item)) for item in results))


def _format_result(db: Database, result: Lookup) -> Iterator[str]:
    """Yield a headline for `result`, then one line for each of its non-empty fields."""

    @cache
    def get_spelling(word: str) -> str:
        return get_display_spellings(db, [word])[0]

    spelling = get_spelling(result.word)
    if result.reason:
        explanation = _EXPLANATIONS.get(result.reason, result.reason)
        yield f"{result.word} is not a word here: {explanation}."
    else:
        noun_phrase = " ".join(filter(None, ["a", result.tier, "word"]))
        suffix = ", marked offensive" if result.is_offensive else ""
        yield f"{spelling} is {noun_phrase} of {format_count(len(result.word), 'letter')}{suffix}."
    for number, definition in enumerate(result.definitions, 1):
        yield f"{number}. {format_definition(db, definition, spelling)}"
    if result.source:
        label = "Banned by" if result.reason == "excluded" else "From"
        yield f"{label}: {result.source}" + (f", line {result.line}" if result.line else "")
    fields = {
        "Remark": result.remark,
        "As an answer": _format_fairness(result, get_spelling),
        "Still in": format_list(map(get_spelling, result.related)),
        "Also written": ", ".join(result.spellings[1:]),
        "Played as": result.word if spelling != result.word else None,
        "Anagrams": ", ".join(map(get_spelling, result.anagrams)),
        **{
            name.title(): "\n    ".join(game_result.describe(get_spelling))
            for name, game_result in result.games.items()
        },
        "Longer words": ", ".join(map(get_spelling, result.longer_words)),
    }
    yield from (f"{label}: {text}" for label, text in fields.items() if text)


def _format_fairness(result: Lookup, get_spelling: Callable[[str], str]) -> str | None:
    """Return whether the word is fair and, if not, why. None if that is unknown."""
    base_forms = [get_spelling(base) for base in result.bases if base != result.word]
    if result.why_not_fair == "form" and base_forms:
        return f"not fair, as it is a form of {format_list(base_forms, 'or')}"
    if result.why_not_fair:
        return f"not fair, as {UNFAIR_EXPLANATIONS[result.why_not_fair]}"
    return "fair" if result.is_fair else None
