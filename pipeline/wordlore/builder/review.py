"""Compare the working copy with the last good build, and run the checks on it."""

from datetime import date
from pathlib import Path

from wordlore.builder.config import LIST_OPTION, is_same_list
from wordlore.builder.report import Report
from wordlore.core.errors import WordloreError
from wordlore.core.options import Files, StoredFile
from wordlore.core.reporting import Reporter
from wordlore.dataset import atomic_replace
from wordlore.dataset.database import Database
from wordlore.dataset.working_copy import WorkingCopy
from wordlore.games.puzzles.changes import find_changed_puzzles
from wordlore.games.registry import GAMES
from wordlore.lexicon.stage import INGEST
from wordlore.query.checks import run_checks
from wordlore.query.diff.change_summary import summarise_changes
from wordlore.query.diff.comparison import attach_previous, compute_brief_diff, load_task_state
from wordlore.tasks.stage import RunSettings


def review_working_copy(
    run: RunSettings,
    working_copy: WorkingCopy,
    baseline: Path | None,
    checks: Files | None,
    report: Report,
) -> bool:
    """Add the changes since `baseline` to `report` and, unless `checks` is None, their results.

    Return whether the working copy's word list is an edit of the baseline's, not another list.
    """
    with working_copy.open_read_only() as db:
        is_edit = is_comparable = False
        if baseline and _attach_baseline(db, baseline, run.reporter):
            report.changes = compute_brief_diff(db, baseline, run.dataset, run.reporter)
            report.news = summarise_changes(db, report.changes)
            report.changed_puzzle_count, report.changed_puzzles = find_changed_puzzles(
                db, date.today()
            )
            old_files, old_games = _get_list_files_and_games(db, "previous")
            new_files, new_games = _get_list_files_and_games(db, "wordlore")
            is_edit, is_comparable = is_same_list(old_files, new_files), old_games >= new_games
        if checks and not is_comparable:
            # Attach the working copy as `previous`, through a link: DuckDB attaches a path once.
            link = working_copy.staging_directory / "previous.duckdb"
            atomic_replace.link_or_copy(working_copy.path, link)
            db.detach_database("previous")
            attach_previous(db, link)
        if checks is not None:
            with run.reporter.track_progress("checks"):
                report.checks = run_checks(db, checks, is_same_list=is_edit)
    return is_edit


def _attach_baseline(db: Database, baseline: Path, reporter: Reporter) -> bool:
    """Attach `baseline` as `previous`. If it is unreadable, report that and return False."""
    try:
        attach_previous(db, baseline)
    except WordloreError as error:
        db.detach_database("previous")
        reporter.note(f"Not comparing with the last build. {error}")
        return False
    return True


def _get_list_files_and_games(db: Database, catalog: str) -> tuple[list[StoredFile], set[str]]:
    """Return the word list files and the built games of the dataset attached as `catalog`."""
    options = load_task_state(db, catalog).get_used_options(INGEST)
    game_names = {game.name for game in GAMES if db.is_stage_built(game.name)}
    db.use_database("wordlore")
    return [StoredFile(**file) for file in options.get(LIST_OPTION, ())], game_names
