"""Compute the result of `hint ghost`. The dataclass fields are the keys of its JSON output."""

from dataclasses import dataclass, field
from typing import Literal

from wordlore.core.definitions import fetch_primary_definitions
from wordlore.core.spelling import Spelling, get_display_spellings, get_rejection_reason
from wordlore.core.vocabulary import Vocabulary
from wordlore.dataset.database import Database
from wordlore.games.ghost.play.session import Session, normalise_input
from wordlore.games.ghost.rules import (
    SEARCHED_VARIANTS,
    Outcome,
    RuleSet,
    Variant,
    get_added_letter,
)
from wordlore.games.ghost.solver.game_tree import GameTree
from wordlore.lexicon.limits import MAX_WORD_LENGTH

FragmentStatus = Literal["in_play", "word", "past_word", "no_word"]

_OUTCOMES_BEST_FIRST: tuple[Outcome, ...] = ("win", "open", "unknown", "loss")


@dataclass(frozen=True)
class MoveEvaluation:
    letter: str
    fragment: str
    #: For the player who makes the move.
    outcome: Outcome
    #: The number of moves left in the round, including this one. None in Spook and Xghost.
    plies: int | None
    is_best: bool
    #: The word that ends the best line after this move.
    word: str
    #: Who completes `word`, as a seat offset from the player who makes the move.
    finisher: int
    #: For a winning move of two-player classic Ghost: the minimum number of bans that refute it,
    #: and one such list of words.
    margin: int | None
    bans: list[str]


@dataclass(frozen=True)
class GhostHint:
    """The outcome of a fragment, and an evaluation of each legal move from it."""

    variant: Variant
    min_length: int
    vocabulary: Vocabulary
    players: int
    #: The word overrides that have an effect.
    banned: list[str]
    allowed: list[str]
    fragment: str
    status: FragmentStatus
    #: Whether the fragment is in the word list, even if it is not a valid word in this game.
    is_listed: bool
    #: A word that would have ended the round before this fragment.
    passed_word: str | None
    outcome: Outcome | None
    plies: int | None
    #: Best first. Winning moves are sorted by descending margin.
    moves: list[MoveEvaluation]
    best_line: list[str]
    #: The word that ends the best line, or that the fragment already spells.
    word: str | None
    #: If the fragment is a rejected entry, the reason, such as "it has an apostrophe".
    refusal: str | None
    #: The spelling of each word above that differs from the normalised word: eleve → élève.
    spellings: dict[str, str]
    #: The most frequent definition of `word` and of `passed_word`, if the dataset has one.
    meanings: dict[str, str] = field(default_factory=dict)
    #: The number of most frequent words in play, or None for all words.
    top: int | None = None

    @property
    def rules(self) -> RuleSet:
        return RuleSet(self.variant, self.min_length, self.vocabulary, self.players)

    def get_spelling(self, word: str) -> str:
        return self.spellings.get(word, word)


def compute_hint(session: Session, user_input: str = "") -> GhostHint:
    """Return the hint for the fragment `user_input`, which is normalised first."""
    db = session.db
    fragment = session.rules.canonicalise(normalise_input(Spelling.load(db), user_input))
    tree = session.load_tree(fragment)
    is_position = tree.is_position(fragment)
    has_moves = is_position and not tree.is_word(fragment)
    passed_word = _find_passed_word(tree, fragment)
    status: FragmentStatus = "word" if is_position else "no_word"
    if has_moves:
        status = "past_word" if passed_word else "in_play"
    moves = _evaluate_moves(tree, fragment) if has_moves else []
    final_word = tree.find_final_word(fragment) if is_position else None
    displayed_words = {fragment, final_word or "", passed_word or "", *session.overrides.words}
    displayed_words |= {word for move in moves for word in (move.word, *move.bans)}
    return GhostHint(
        **vars(session.rules),
        banned=sorted(session.overrides.banned),
        allowed=sorted(session.overrides.allowed),
        fragment=fragment,
        status=status,
        is_listed=bool(tree.words.fetch_listed([fragment])),
        passed_word=passed_word,
        outcome=tree.get_outcome(fragment) if is_position else None,
        plies=tree.get_plies(fragment) if is_position else None,
        moves=moves,
        best_line=tree.find_best_line(fragment) if has_moves else [],
        word=final_word,
        refusal=None if status == "word" else get_rejection_reason(db, fragment),
        spellings=_fetch_distinct_spellings(db, sorted(displayed_words)),
        meanings=fetch_primary_definitions(db, filter(None, (final_word, passed_word))),
        top=session.top_word_count,
    )


def _fetch_distinct_spellings(db: Database, words: list[str]) -> dict[str, str]:
    """Map each of `words` to its spelling, omitting those that equal their spelling."""
    pairs = zip(words, get_display_spellings(db, words), strict=True)
    return {word: spelling for word, spelling in pairs if spelling != word}


def _evaluate_moves(tree: GameTree, fragment: str) -> list[MoveEvaluation]:
    """Return an evaluation of each legal move from `fragment`, best first."""
    outcomes = tree.get_move_outcomes(fragment)
    best_moves = tree.get_best_moves(fragment)
    bans = tree.find_bans([move for move, outcome in outcomes.items() if outcome == "win"])
    evaluations = []
    for move, outcome in outcomes.items():
        plies, word = tree.get_plies(move), tree.find_final_word(move)
        evaluations.append(
            MoveEvaluation(
                letter=get_added_letter(fragment, move),
                fragment=move,
                outcome=outcome,
                plies=None if plies is None else plies + 1,
                is_best=move in best_moves,
                word=word,
                finisher=tree.rules.get_finisher(fragment, word),
                margin=len(bans[move]) if move in bans else None,
                bans=bans.get(move, []),
            )
        )
    return sorted(evaluations, key=_get_sort_key)


def _get_sort_key(move: MoveEvaluation) -> tuple[int, ...]:
    """Order by outcome, `is_best`, descending margin, then plies: fewest in a win, else most."""
    plies_key = (move.plies or 0) * (1 if move.outcome == "win" else -1)
    outcome_key = _OUTCOMES_BEST_FIRST.index(move.outcome)
    return outcome_key, not move.is_best, -(move.margin or 0), plies_key


def _find_passed_word(tree: GameTree, fragment: str) -> str | None:
    """Return a valid word inside `fragment` if every path to `fragment` completes a word."""
    rules, words = tree.rules, tree.words
    if rules.variant == "classic":
        prefixes = rules.list_fragments(fragment[:-1][:MAX_WORD_LENGTH])
        return min(words.filter_valid(prefixes), key=len, default=None)
    if rules.variant in SEARCHED_VARIANTS or not tree.is_position(fragment):
        return None
    ancestors = rules.list_fragments(fragment)
    ancestor_words = words.filter_valid(ancestors - {fragment})
    contained_words = [word for word in ancestor_words.values() if word.text in fragment]
    if not contained_words:
        return None
    if rules.variant == "superduper":  # A reversed substring is a position only if a word has it.
        all_words = "\n".join(words.list_by_preference())
        ancestors = {ancestor for ancestor in ancestors if ancestor in all_words}
    letters, frontier = "".join(set(fragment)), {""}
    for _ in fragment:
        frontier = ancestors & {
            move
            for position in frontier - ancestor_words.keys()
            for move in rules.generate_moves(position, letters)
        }
    return None if fragment in frontier else min(contained_words).text
