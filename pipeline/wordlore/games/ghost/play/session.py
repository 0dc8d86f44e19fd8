"""A play session: a rule set and word overrides validated against a dataset, and its game tree."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.options import parse_integer
from wordlore.core.reporting import Reporter
from wordlore.core.spelling import Spelling, get_display_spellings, get_rejection_reason
from wordlore.core.vocabulary import require_vocabulary
from wordlore.dataset.database import Database
from wordlore.games.ghost.options import SEARCH_LIMIT_UNIT, GhostOptions, read_min_lengths
from wordlore.games.ghost.rules import (
    MIN_LENGTH_RANGE,
    PLAYER_COUNT_RANGE,
    SEARCHED_VARIANTS,
    VARIANTS,
    RuleSet,
    SessionOptions,
)
from wordlore.games.ghost.solver.by_size import create_frequency_order
from wordlore.games.ghost.solver.game_tree import GameTree
from wordlore.games.ghost.solver.retrograde import solve_in_memory
from wordlore.games.ghost.solver.solved_tree import SolvedTree
from wordlore.games.ghost.words import ALL_WORDS_TABLE, ValidWords, WordOverrides
from wordlore.lexicon.limits import MAX_WORD_LENGTH

#: The in-memory database that holds the words selected by --top.
_TOP_WORDS_DATABASE = "top_words"


@dataclass(frozen=True)
class Session:
    db: Database
    rules: RuleSet
    overrides: WordOverrides = field(default_factory=WordOverrides)
    reporter: Reporter = field(default_factory=Reporter)
    #: The number of words that --top selected, or None if all words are in play.
    top_word_count: int | None = None

    @classmethod
    def create(
        cls, db: Database, options: SessionOptions, reporter: Reporter | None = None
    ) -> "Session":
        """Return a session on `db`. Raise WordloreError if `options` is invalid for the dataset."""
        reporter = reporter or Reporter()
        if options.variant not in VARIANTS:
            raise WordloreError(
                f"--variant must be {format_list(VARIANTS, 'or')}, not {options.variant!r}."
            )
        require_vocabulary(db, options.vocabulary)
        min_length = read_min_lengths(db)[0] if options.min_length is None else options.min_length
        rules = RuleSet(
            options.variant,
            parse_integer(min_length, "min_length", *MIN_LENGTH_RANGE),
            options.vocabulary,
            parse_integer(options.players, "players", *PLAYER_COUNT_RANGE),
        )
        word_count = None if options.top is None else _select_top_words(db, options.top, reporter)
        session = cls(db, rules, WordOverrides(), reporter, word_count)
        return replace(session, overrides=_parse_overrides(session.words, options, reporter))

    @property
    def words(self) -> ValidWords:
        source_table = f"{_TOP_WORDS_DATABASE}.words" if self.top_word_count else ALL_WORDS_TABLE
        return ValidWords(self.db, self.rules, self.overrides, source_table)

    def with_players(self, player_count: int) -> "Session":
        return replace(self, rules=replace(self.rules, players=player_count))

    def explain_invalid_word(self, word: str) -> str:
        """Return a sentence that tells the players why `word` is not valid in this session."""
        (spelling,) = get_display_spellings(self.db, [word])
        if word in self.overrides.banned:
            return f'"{spelling}" is banned at this table.'
        if reason := get_rejection_reason(self.db, word):
            return f'"{spelling}" does not count: {reason}.'
        return f'"{spelling}" is not among {self.rules.word_filter_description}.'

    def load_tree(self, root_fragment: str = "", *, is_preloaded: bool = False) -> GameTree:
        """Return a game tree that is valid for `root_fragment` and its descendants.

        `is_preloaded` makes loading slower and many games faster.
        """
        if self.rules.variant in SEARCHED_VARIANTS:
            tree = self._load_searched_tree()
        else:
            tree = self.load_solved_tree(root_fragment, is_preloaded=is_preloaded)
        if not root_fragment and not tree.is_position(""):
            after_bans = " after --ban" if self.overrides.banned else ""
            raise WordloreError(
                f"No valid words remain{after_bans} with --min-length {self.rules.min_length} and "
                f"--vocabulary {self.rules.vocabulary}. "
                "Lower --min-length or choose a larger --vocabulary."
            )
        return tree

    def load_solved_tree(
        self, root_fragment: str = "", *, is_preloaded: bool = False
    ) -> SolvedTree:
        """Return the tree of a classic, super or superduper rule set, from `root_fragment` on.

        A rule set that is not stored is solved in memory; the dataset is not modified.
        """
        db, source_table = self.db, self.words.source_table
        if self.top_word_count or not db.fetch_value(
            "ghost/rule_sets:is_readable", **vars(self.rules)
        ):
            db = db.open_cursor()  # `solve_in_memory` changes its default database.
            with self.reporter.track_progress("solving the rule set in memory"):
                solve_in_memory(
                    db, self.rules, root_fragment, source_table, needs_reachability=is_preloaded
                )
        tree = SolvedTree(db, self.words, root_fragment)
        if is_preloaded:
            tree.positions.preload_reachable()
        return tree

    def _load_searched_tree(self) -> GameTree:
        from wordlore.games.ghost.solver.searched_tree import (
            SearchedTree,  # Lazy: it imports Numba.
        )

        rules, settings = self.rules, self.db.get_settings("ghost")
        has_custom_words = self.overrides.words or self.top_word_count
        stored_outcomes = {}
        if rules.variant in settings["variant"].split(",") and not has_custom_words:
            stored_outcomes = dict(
                self.db.fetch_rows(
                    "ghost/ghost_searches:read", variant=rules.variant, **rules.word_filter
                )
            )
        search_limit = int(settings.get("search_limit", GhostOptions.search_limit))
        max_steps = search_limit * SEARCH_LIMIT_UNIT
        return SearchedTree(self.words, max_steps, stored_outcomes, self.reporter)


def normalise_input(spelling: Spelling, user_input: str) -> str:
    """Return `user_input` folded by `spelling`. Raise WordloreError for invalid letters."""
    folded = spelling.fold(user_input)
    if invalid_characters := spelling.find_invalid_characters(folded):
        raise WordloreError(
            f"The dataset's alphabet has no {format_list(map(repr, invalid_characters), 'or')}. "
            f"Use only these letters: {spelling.alphabet.format()}"
        )
    return folded


def _select_top_words(db: Database, top: int, reporter: Reporter) -> int:
    """Copy the `top` most frequent words to an in-memory table, and return their count.

    The count can be less than `top`, because a group of tied words is never split.
    """
    max_size = parse_integer(top, "top", 1, 10**9)
    require_vocabulary(db, "common")
    create_frequency_order(db)
    db.connection.execute(f"attach or replace ':memory:' as {_TOP_WORDS_DATABASE}")
    [(size, next_size)] = db.fetch_rows(
        "ghost/frequency_order:select_top", {"database": _TOP_WORDS_DATABASE}, max_size=max_size
    )
    if not size:
        raise WordloreError(
            f"--top {max_size} selects no words: the {next_size:,} most frequent words are tied. "
            f"Use --top {next_size} or more."
        )
    if size < max_size and next_size:
        reporter.note(
            f"--top {max_size} selects {size:,} words: "
            f"ranks {size + 1:,} to {next_size:,} are tied."
        )
    return int(size)


def _parse_overrides(
    words: ValidWords, options: SessionOptions, reporter: Reporter
) -> WordOverrides:
    """Return the overrides in `options` that change `words`. Warn of the others: likely typos."""
    if not (options.ban or options.allow):
        return WordOverrides()
    spelling = Spelling.load(words.db)
    banned = _parse_words(spelling, options.ban or (), "--ban")
    allowed = _parse_words(spelling, options.allow or (), "--allow")
    if conflicts := sorted(banned & allowed):
        raise WordloreError(f'"{conflicts[0]}" is in both --ban and --allow. Remove it from one.')
    rules, valid = words.rules, words.filter_valid(banned | allowed).keys()
    too_short = {word for word in allowed if len(word) < rules.min_length}
    for word in sorted(banned - valid):
        reporter.warn(
            f'--ban "{word}" has no effect: it is not among {rules.word_filter_description}.'
        )
    for word in sorted(allowed & valid):
        reporter.warn(f'--allow "{word}" has no effect: it is already a valid word.')
    for word in sorted(too_short):
        reporter.warn(
            f'--allow "{word}" has no effect: it is shorter than --min-length {rules.min_length}.'
        )
    return WordOverrides(frozenset(banned & valid), frozenset(allowed - valid - too_short))


def _parse_words(spelling: Spelling, values: Iterable[str], option_name: str) -> set[str]:
    """Return the normalised words in `values`: one comma-separated string, or several."""
    texts = [values] if isinstance(values, str) else values
    words = {normalise_input(spelling, word) for text in texts for word in text.split(",")} - {""}
    if (max_length := max(map(len, words), default=0)) > MAX_WORD_LENGTH:
        raise WordloreError(
            f"{option_name} has a word of {max_length:,} letters. "
            f"A word can have at most {MAX_WORD_LENGTH} letters."
        )
    return words
