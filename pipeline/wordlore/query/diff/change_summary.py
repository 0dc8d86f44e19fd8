"""The summary that a build prints: what changed since the baseline, and which edit caused it."""

from collections.abc import Iterator
from typing import Any

from wordlore.core.formatting import format_list, format_truncated_list
from wordlore.core.spelling import get_display_spellings
from wordlore.dataset.database import Database
from wordlore.games.registry import GAMES, TABLE_STAGES
from wordlore.lexicon.fair.queries import find_remaining_forms
from wordlore.query.diff.models import (
    DIFF_CATEGORIES,
    Change,
    Diff,
    describe_option_change,
    fetch_headline_results,
    select_option_changes,
)
from wordlore.tasks.diff_spec import MAX_CAUSES

_MAX_WORDS_PER_LINE = 5
_MAX_BAN_LINES = 5


def summarise_changes(db: Database, diff: Diff) -> list[str]:
    """Return lines that describe `diff`, the changes from `previous` to the open dataset.

    Return an empty list if nothing differs.
    """
    old_results, new_results = _fetch_common_results(db)
    changed_stages = [
        stage
        for stage in TABLE_STAGES
        if old_results.get(stage.name) != new_results.get(stage.name)
    ]
    if not (diff.is_different or changed_stages):
        return []
    db.run("diff/edits")
    word_changes = [change for change in diff.changes if change.subject == "word"]
    other_changes = [change for change in diff.changes if change.subject != "word"]
    lines = [
        *_describe_lexicon_changes(word_changes),
        *_describe_remaining_forms(db),
        *_describe_lexicon_changes(other_changes),
        *(f"Rules: {describe_option_change(c)}." for c in select_option_changes(diff.settings)),
    ]
    for stage in changed_stages:
        has_new_rules = diff.has_new_rules(stage)
        old, new = old_results[stage.name], new_results[stage.name]
        for sentence, words in stage.diff_spec.describe_changes(db, old, new):
            lines.append(f"{sentence}{'' if has_new_rules else _describe_cause(db, words)}.")
    if db.is_decoded:
        lines.append("The games are not compared, because the letters have changed.")
    elif not changed_stages:
        lines.append("No headline result changed.")
    elif set(changed_stages).isdisjoint(GAMES):
        lines.append("The games' headline results are unchanged.")
    return db.alphabet.decode(lines)


def _fetch_common_results(db: Database) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the old and the new headline results of the stages that both datasets have."""
    db.use_database("previous")
    old = fetch_headline_results(db)
    db.use_database("wordlore")
    new = fetch_headline_results(db)
    skipped_names = {game.name for game in GAMES} if db.is_decoded else ()
    stage_names = [name for name in new if name in old and name not in skipped_names]
    return {name: old[name] for name in stage_names}, {name: new[name] for name in stage_names}


def _describe_lexicon_changes(changes: list[Change]) -> Iterator[str]:
    """Yield a line for each of `changes` that belongs to no game: words, tiers, definitions."""
    game_categories = {
        category.name
        for game in GAMES
        for category in (*game.diff_spec.categories, *game.diff_spec.derived_categories)
    }
    for change in changes:
        if change.count and change.subject not in game_categories:
            items = change.items[:_MAX_WORDS_PER_LINE]
            if 0 < len(items) < change.count:
                items.append(f"{change.count - len(items):,} more")
            examples = f" ({format_list(items)})" if items else ""
            heading = DIFF_CATEGORIES[change.subject].heading
            yield f"{heading}: {change.count:,} {change.change}{examples}."


def _describe_remaining_forms(db: Database) -> Iterator[str]:
    """Yield a line for each newly banned word that has inflected forms still in the list."""
    banned_spellings = dict(db.fetch_rows("diff/edits:new_bans"))
    remaining_forms = find_remaining_forms(db, banned_spellings) if banned_spellings else {}
    for word, forms in [*remaining_forms.items()][:_MAX_BAN_LINES]:
        form_list = format_truncated_list(get_display_spellings(db, forms))
        verb = "is" if len(forms) == 1 else "are"
        yield f"  {banned_spellings[word]} is banned, but {form_list} {verb} still in the list."
    if len(remaining_forms) > _MAX_BAN_LINES:
        yield "  More banned words have forms in the list. `wordlore lookup WORD` shows them."


def _describe_cause(db: Database, words: list[str]) -> str:
    """Return a clause such as ", as ngultrum is banned" for those of `words` that were edited.

    Return "" if none was edited, or more than `MAX_CAUSES`.
    """
    edits = db.fetch_rows("diff/edits:by_word", words=words)
    if not 0 < len(edits) <= MAX_CAUSES:
        return ""
    causes = (
        f"{'an offensive word' if is_offensive else spelling} is {edit}"
        for spelling, is_offensive, edit in edits
    )
    return f", as {format_list(causes)}"
