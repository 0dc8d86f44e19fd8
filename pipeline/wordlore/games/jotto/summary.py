"""Jotto's headline results: as text, as data, and as changes between two builds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from wordlore.core.formatting import format_count, format_count_change, format_list
from wordlore.core.options import format_flag
from wordlore.core.protocols import QueryRunner
from wordlore.core.spelling import get_display_spellings
from wordlore.core.vocabulary import format_vocabulary_noun
from wordlore.tasks.diff_spec import HeadlineChange

if TYPE_CHECKING:
    from wordlore.dataset.database import Database

HeadlineResults = dict[str, Any]

#: The options that restrict the strategies among which one is optimal.
_CONSTRAINT_OPTIONS = ("first_guess", "consistent", "max_guesses")
#: For each result, a template that takes its new value and its old value.
_CHANGE_TEMPLATES = {
    "opening": "opens with {}, not {}",
    "mean_guesses": "needs {:g} guesses on average, not {:g}",
    "worst_guesses": "needs {} at worst, not {}",
}


def format_summary(db: Database) -> list[str]:
    """Return the stage's headline in the build report."""
    settings = db.get_settings("jotto")
    target_noun = (
        "target" if settings.get("targets_file") else format_vocabulary_noun(settings["targets"])
    )
    length_text = format_count(int(settings["length"]), "letter")
    if not int(settings["target_count"]):
        return [f"Jotto: the list has no {target_noun} of {length_text}, so there is no game."]
    targets = f"{format_count(int(settings['target_count']), target_noun)} of {length_text}"
    if "mean_guesses" not in settings:  # Releases before 0.5 stored no tree for an unmet limit.
        return [f"Jotto: no strategy is stored for {targets}."]
    mean, worst = round(float(settings["mean_guesses"]), 3), settings["worst_guesses"]
    (opening,) = get_display_spellings(
        db, [db.fetch_value("jotto/jotto_tree:next_guess", scores=[])]
    )
    return [
        f"Jotto: open with {opening}. For {targets}, the "
        f"strategy needs {mean:g} guess{'' if mean == 1 else 'es'} on average and {worst} at "
        f"worst{_format_optimality(settings)}.{_format_mixture(settings)}"
        f"{_format_blindfold(settings)}"
    ]


def _format_optimality(settings: Mapping[str, str]) -> str:
    """Return a clause such as ", which is optimal under --consistent", or "" if not proved."""
    if settings["is_optimal"] != "true":
        return ""
    flags = [
        format_flag(name)
        for name in _CONSTRAINT_OPTIONS
        if settings.get(name, "") not in ("", "false")
    ]
    return ", which is optimal" + (f" under {format_list(flags)}" if flags else "")


def _format_mixture(settings: Mapping[str, str]) -> str:
    """Return a sentence about the mixture, or "" if it has fewer than two trees."""
    if int(settings.get("tree_count", 0)) < 2:
        return ""
    tree_count, worst = settings["tree_count"], float(settings["worst_expected_guesses"])
    return (
        f" A mixture of {tree_count} strategies needs at most {worst:.2f} on average "
        "for any secret."
    )


def _format_blindfold(settings: Mapping[str, str]) -> str:
    """Return a sentence about the blindfold series, or "" if none is stored or needed."""
    if not (guess_count := int(settings.get("blindfold_guesses", 0))):
        return ""
    guesses = format_count(guess_count, "fixed guess", "fixed guesses")
    return f" Blindfold, {guesses} can identify any secret up to anagram."


def get_headline_results(db: QueryRunner) -> HeadlineResults:
    """Return the results as data. With no strategy, only `length` and `target_count` are set."""
    settings = db.get_settings("jotto")
    opening = get_display_spellings(
        db, [guess for (guess,) in db.fetch_rows("jotto/jotto_tree:next_guess", scores=[])]
    )
    has_mixture = opening and int(settings.get("tree_count", 0)) > 1
    return {
        "length": int(settings["length"]),
        "target_count": int(settings["target_count"]),
        "opening": opening[0] if opening else None,
        "mean_guesses": round(float(settings["mean_guesses"]), 3) if opening else None,
        "worst_guesses": int(settings["worst_guesses"]) if opening else None,
        "worst_expected_guesses": (
            round(float(settings["worst_expected_guesses"]), 2) if has_mixture else None
        ),
    }


def describe_changes(
    db: QueryRunner, old: HeadlineResults, new: HeadlineResults
) -> Iterator[HeadlineChange]:
    """Yield a sentence for each difference between `old` and `new`, with the words that caused it.

    All the differences have the same causes, so only the first sentence lists them.
    """
    edited_words = [word for (word,) in db.fetch_rows("jotto/edited_words", length=new["length"])]
    for index, sentence in enumerate(_format_changes(old, new)):
        yield f"Jotto: {sentence}", [] if index else edited_words


def _format_changes(old: HeadlineResults, new: HeadlineResults) -> Iterator[str]:
    if old["target_count"] != new["target_count"]:
        yield format_count_change(new["target_count"], old["target_count"], "secret")
    if not (old["opening"] and new["opening"]):
        if new["opening"]:
            yield f"there is now a strategy, which opens with {new['opening']}"
        elif old["opening"]:
            yield "there is no longer a strategy"
        return
    clauses = [
        template.format(new[key], old[key])
        for key, template in _CHANGE_TEMPLATES.items()
        if old[key] != new[key]
    ]
    if clauses:
        yield f"the strategy now {'; it '.join(clauses)}"
    if (worst := new["worst_expected_guesses"]) != old["worst_expected_guesses"]:
        yield (
            f"the mixture now needs at most {worst:.2f} guesses on average for any secret"
            if worst
            else "there is no longer a mixture of strategies"
        )
