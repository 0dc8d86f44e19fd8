"""The data of the changes page: the diff from the previous site build, or from --since."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from wordlore.core.spelling import Spelling
from wordlore.dataset import storage
from wordlore.dataset.database import Database
from wordlore.lexicon.fair.queries import get_never_secret_words
from wordlore.query.diff.comparison import attach_previous, compute_brief_diff
from wordlore.query.diff.models import DIFF_CATEGORIES, Change, Diff, SettingChange
from wordlore.site.options import SiteOptions
from wordlore.site.redaction import HOUSE_RULE_OPTIONS, TextPredicate, create_ban_check
from wordlore.tasks.context import TaskContext

#: The diff subjects that lose a word when --never-secret names it. Listing it would leak the file.
_SECRET_SUBJECTS = ("fair_word", "jotto_target", "jotto_best_secret")


def find_changes(context: TaskContext[dict[str, Any]], options: SiteOptions) -> dict[str, Any]:
    """Return a `Diff` as a dictionary, which is empty if there is no baseline.

    If a rebuild changes no result, return the previous diff, so that the page still shows it.
    """
    if not (baseline := options.since or context.last_site):
        return {}
    if not (diff := context.diffs.get(baseline)):
        attach_previous(context.db, baseline)
        diff = compute_brief_diff(context.db, baseline, context.dataset, context.reporter)
        context.db.detach_database("previous")
    return asdict(diff) if options.since or diff.is_different else context.previous_output or {}


def get_dataset_signature(dataset: Path) -> object:
    return storage.get_file_signature(storage.resolve_database_path(dataset))


def redact_changes(
    db: Database,
    raw_diff: dict[str, Any],
    is_offensive: TextPredicate,
    exclude_patterns: tuple[str, ...],
) -> dict[str, Any] | None:
    """Return `raw_diff` without banned, offensive or private items, or None if it is empty.

    A stored diff is filtered on every build, because a removed word may have been banned since.
    """
    if not raw_diff:
        return None
    never_secret_words, fold = get_never_secret_words(db), Spelling.load(db).fold
    is_banned = create_ban_check(db, exclude_patterns)
    is_banned_fragment = create_ban_check(db, ())

    def is_publishable(change: Change, item: str) -> bool:
        if DIFF_CATEGORIES[change.subject].item_type == "fragments":
            # A single letter is a move, so a ban on it as a word does not apply.
            return not (is_offensive(item) or (len(fold(item)) > 1 and is_banned_fragment(item)))
        is_private = change.subject in _SECRET_SUBJECTS and fold(item) in never_secret_words
        return not (is_private or is_offensive(item) or is_banned(item))

    changes = [Change(**fields) for fields in raw_diff["changes"]]
    changes = [
        replace(change, items=[item for item in change.items if is_publishable(change, item)])
        for change in changes
    ]
    settings = [
        SettingChange(**fields)
        for fields in raw_diff["settings"]
        if fields["name"] not in HOUSE_RULE_OPTIONS
    ]
    return asdict(Diff(changes, settings, raw_diff["not_compared"]))
