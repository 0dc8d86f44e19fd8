"""Compare the ghost stage's results between two builds."""

from collections.abc import Iterator
from typing import Any

from wordlore.core.formatting import format_list
from wordlore.core.protocols import QueryRunner
from wordlore.games.ghost.summary import OpeningResult, describe_winner
from wordlore.tasks.diff_spec import MAX_CAUSES, HeadlineChange


def find_changed_letters(old_output: Any, new_output: Any) -> str | None:
    """Return the first letters whose word hashes differ between two outputs of the `ghost` task.

    Return None if every letter may be affected: an output is missing, or the rules or the inputs
    that all letters share have changed.
    """
    if not (isinstance(old_output, dict) and isinstance(new_output, dict)):
        return None
    if any(old_output[key] != new_output[key] for key in ("rules", "shared")):
        return None
    changed_hashes = old_output["letters"].items() ^ new_output["letters"].items()
    return "".join(sorted({letter for letter, _ in changed_hashes}))


def describe_changes(
    db: QueryRunner, old_results: list[OpeningResult], new_results: list[OpeningResult]
) -> Iterator[HeadlineChange]:
    """Yield each difference between `old_results` and `new_results`, with the words that cause it.

    A result with a new minimum length is compared with the removed result of the same variant.
    """
    old_by_rules, new_by_rules = (
        {(result["variant"], result["min_length"]): result for result in results}
        for results in (old_results, new_results)
    )
    removed = {rules: result for rules, result in old_by_rules.items() if rules not in new_by_rules}
    show_min_length = any(
        len({min_length for _, min_length in results}) > 1
        for results in (old_by_rules, new_by_rules)
    )

    def format_title(variant: str, min_length: int) -> str:
        title = "Ghost" if variant == "classic" else f"Ghost, {variant}"
        return f"{title} (minimum length {min_length})" if show_min_length else title

    for rules, result in new_by_rules.items():
        title = format_title(*rules)
        replaced_rules = next((other for other in removed if other[0] == result["variant"]), None)
        if old_result := old_by_rules.get(rules) or (
            replaced_rules and removed.pop(replaced_rules)
        ):
            yield from _describe_result_changes(db, title, old_result, result)
        else:
            yield f"{title}: {describe_winner(result['outcome'], result['openings'])}", []
    for rules in removed:
        yield f"{format_title(*rules)}: there is no longer such a game", []


def _describe_result_changes(
    db: QueryRunner, title: str, old: OpeningResult, new: OpeningResult
) -> Iterator[HeadlineChange]:
    """Yield the changes from `old` to `new` in one game's winning openings and winner."""
    if "unknown" in (old["outcome"], new["outcome"]):
        if old["outcome"] != new["outcome"]:
            yield f"{title}: {describe_winner(new['outcome'], new['openings'])}", []
        return
    old_openings, new_openings = set(old["openings"]), set(new["openings"])
    for changed_letters, verb in (
        (old_openings - new_openings, "no longer win"),
        (new_openings - old_openings, "now win"),
    ):
        # Letters with the same causes, or with no known cause, are reported on one line.
        letters_by_causes: dict[tuple[str, ...], list[str]] = {}
        for letter in sorted(changed_letters):
            causes = _find_causes(db, new["variant"], new["min_length"], letter)
            letters_by_causes.setdefault(causes, []).append(letter)
        for causes, letters in letters_by_causes.items():
            yield f"{title}: {format_list(letters)} {verb}{'s' * (len(letters) == 1)}", [*causes]
    if old["outcome"] != new["outcome"]:
        yield f"{title}: the {'first' if new_openings else 'second'} player now wins", []


def _find_causes(db: QueryRunner, variant: str, min_length: int, letter: str) -> tuple[str, ...]:
    """Return the edited words that changed the outcome of opening `letter`, or () if too many.

    Outside classic Ghost any word can affect any opening, so the cause is known only if exactly
    one word was edited.
    """
    if variant != "classic":
        return tuple(word for (word,) in db.fetch_rows("diff/edits:single_gained_or_lost"))
    rows = db.fetch_rows("ghost/change_causes", letter=letter, min_length=min_length)
    return tuple(word for (word,) in rows) if len(rows) <= MAX_CAUSES else ()
