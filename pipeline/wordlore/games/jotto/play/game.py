"""A Jotto game on a dataset: input parsing, the stored strategies, and hints."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import mode
from typing import cast

import numpy as np

from wordlore.core.definitions import fetch_primary_definitions
from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count, format_list
from wordlore.core.spelling import Spelling, get_display_spellings, get_rejection_reason
from wordlore.core.vocabulary import Vocabulary, format_vocabulary_noun, require_vocabulary
from wordlore.dataset.database import Database
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.options import JottoOptions, has_custom_targets
from wordlore.games.jotto.play.hints import (
    GuessEvaluation,
    SuspectClue,
    find_candidates,
    find_suspect_clues,
    rank_guesses,
)
from wordlore.games.jotto.rules import Clue, find_excluded_letters, find_required_letters
from wordlore.lexicon.fair.queries import get_never_secret_words, list_words

#: The number of next guesses in a hint.
_SUGGESTION_COUNT = 5
#: A hint defines the candidates if there are at most this many.
_MAX_DEFINED_CANDIDATES = 5


@dataclass(frozen=True)
class Hint:
    """The result of `hint jotto`. Its fields are the keys of `--format json`."""

    vocabulary: Vocabulary
    #: Whether no target matches the clues, so that the whole list is used instead.
    is_widened: bool
    #: The candidates.
    possible: list[str]
    #: The number of words outside `vocabulary` that also match the clues.
    rarer_count: int
    letters_in: list[str]
    letters_out: list[str]
    best_guesses: list[GuessEvaluation]
    strategy_guess: str | None
    suspects: list[SuspectClue]
    #: The display spelling of each word above, where it differs from the normalised word.
    spellings: dict[str, str]
    #: The rejection reason of each guessed entry that the build rejected.
    refusals: dict[str, str]
    #: The most frequent definition of the next guess, and of the candidates if there are few.
    meanings: dict[str, str] = field(default_factory=dict)


class Game:
    """The words and strategies of one game. `length` and `vocabulary` default to the stage's."""

    def __init__(self, db: Database, length: int | None, vocabulary: Vocabulary | None) -> None:
        settings = db.get_settings("jotto")
        self.length = length or int(settings.get("length", JottoOptions.length))
        self.lexicon = Lexicon.load(db, self.length)
        if not self.lexicon.words:
            raise WordloreError(
                f"The list has no word of {format_count(self.length, 'letter')}. "
                "Use another word length."
            )
        is_stored_length = settings.get("length") == str(self.length)
        uses_custom_targets = is_stored_length and not vocabulary and has_custom_targets(settings)
        self._is_vocabulary_explicit = vocabulary is not None
        if vocabulary:
            require_vocabulary(db, vocabulary)
        elif is_stored_length and int(settings["target_count"]):
            vocabulary = cast(Vocabulary, settings["target_vocabulary"])
        self.vocabulary = vocabulary or self.lexicon.find_smallest_vocabulary()
        #: The word IDs of the possible secrets.
        self.targets = self.lexicon.select_vocabulary(self.vocabulary)
        #: The name of a target in messages, such as "common word".
        self.target_noun = format_vocabulary_noun(self.vocabulary)
        if uses_custom_targets:
            word_ids = [
                self.lexicon.word_ids[word] for (word,) in db.fetch_rows("jotto/targets:read")
            ]
            self.targets, self.target_noun = np.sort(word_ids), "target"
        self.spelling = Spelling.load(db)
        self._db = db
        self.has_strategy = (
            is_stored_length
            and settings["target_vocabulary"] == self.vocabulary
            and int(settings["target_count"]) == len(self.targets)
        )
        self.has_mixture = self.has_strategy and "tree_count" in settings

    @classmethod
    def from_clues(
        cls,
        db: Database,
        raw_clues: Sequence[str],
        length: int | None,
        vocabulary: Vocabulary | None,
    ) -> "Game":
        """Return a game. `length` defaults to the most frequent guess length in `raw_clues`."""
        if raw_clues and not length:
            spelling = Spelling.load(db)
            length = mode(len(spelling.fold(_split_clue(text)[0])) for text in raw_clues)
        return cls(db, length, vocabulary)

    def parse_word(self, text: str) -> str:
        """Return `text` normalised. It must have the game's length, but need not be in the list."""
        word = self.spelling.fold(text)
        if invalid_characters := self.spelling.find_invalid_characters(word):
            if reason := self.format_rejection_reason(word):
                raise WordloreError(f"'{text}' is not in the list{reason}.")
            raise WordloreError(
                f"'{text}' contains {format_list(map(repr, invalid_characters))}. "
                f"Use only this list's letters: {self.spelling.alphabet.format()}."
            )
        if len(word) != self.length:
            folds = self.spelling.folds
            ligature_notes = "".join(
                f" {character} counts as {folds[character]}."
                for character in dict.fromkeys(text)
                if len(self.spelling.fold(character)) > 1
            )
            raise WordloreError(
                f"'{text}' has {format_count(len(word), 'letter')}, and this game's words have "
                f"{self.length}.{ligature_notes}"
            )
        return word

    def parse_score(self, text: str) -> int:
        if not re.fullmatch(r"\d{1,3}", text.strip()) or int(text) > self.length:
            raise WordloreError(f"A score is a number from 0 to {self.length}, not '{text}'.")
        return int(text)

    def parse_clue(self, text: str) -> Clue:
        """Parse `text` of the form GUESS=SCORE."""
        word, score_text = _split_clue(text)
        return Clue(self.parse_word(word), self.parse_score(score_text))

    def get_definitions(self, words: Iterable[str]) -> dict[str, str]:
        return fetch_primary_definitions(self._db, words)

    def format_word(self, word: str) -> str:
        """Return the display spelling of the normalised `word`."""
        return self._display_spellings.get(word, word)

    def set_display_spelling(self, text: str) -> None:
        """If `text` is one of a word's spellings, make it that word's display spelling."""
        word = self.spelling.fold(text)
        lowercase_text = unicodedata.normalize("NFC", text.strip()).lower()
        for spelling in self._db.fetch_value("normalise/words:all_spellings", word=word) or ():
            if spelling.lower() == lowercase_text:
                self._display_spellings[word] = spelling

    @cached_property
    def _display_spellings(self) -> dict[str, str]:
        pairs = zip(
            self.lexicon.words, get_display_spellings(self._db, self.lexicon.words), strict=True
        )
        return {word: spelling for word, spelling in pairs if spelling != word}

    def format_rejection_reason(self, word: str) -> str:
        """Return ": <reason>" if the build rejected the entry `word`, and otherwise ""."""
        return f": {reason}" if (reason := get_rejection_reason(self._db, word)) else ""

    def list_secrets(self, *, is_expert: bool = False) -> list[str]:
        """Return the targets that the computer may choose as its secret.

        These are the fair targets, unless `is_expert` is set or a larger vocabulary was requested.
        Offensive and --never-secret targets are included only if there are no others.
        """
        if not len(self.targets):
            raise WordloreError(
                f"The list has no {self.target_noun} of {format_count(self.length, 'letter')}. "
                "Try --vocabulary all, or another --length."
            )
        inoffensive = self.lexicon.get_words(self.lexicon.filter_offensive(self.targets))
        excluded = get_never_secret_words(self._db)
        allowed = [word for word in inoffensive if word not in excluded] or inoffensive
        is_larger_vocabulary = (
            self._is_vocabulary_explicit
            and self.vocabulary != self.lexicon.find_smallest_vocabulary()
        )
        if is_expert or is_larger_vocabulary or not self._db.is_stage_built("fair"):
            return allowed
        fair_words = set(
            list_words(self._db, is_fair=True, length=self.length, vocabulary=self.vocabulary)
        )
        return [word for word in allowed if word in fair_words] or allowed

    def get_secret_probabilities(self, targets: Sequence[str]) -> list[float]:
        """Return `jotto_secrets.chance` for each of `targets`."""
        probabilities = dict(self._db.fetch_rows("jotto/jotto_secrets:probabilities"))
        return [probabilities[target] for target in targets]

    def get_tree_weights(self) -> list[float]:
        return [weight for _, weight in self._db.fetch_rows("jotto/jotto_mixture:weights")]

    def get_mixture_guess(self, tree: int, clues: Sequence[Clue], candidate: str) -> str | None:
        """Return the next guess of the mixture's `tree`, or None if `clues` did not follow it.

        The game for any `candidate` passes through the current node, so it identifies the guess.
        """
        guesses = (
            self._db.fetch_value("jotto/jotto_mixture:game", tree=tree, target=candidate) or []
        )
        is_on_tree = guesses and guesses[: len(clues)] == [clue.guess for clue in clues]
        return guesses[len(clues)] if is_on_tree else None

    def get_strategy_guess(self, clues: Sequence[Clue]) -> str | None:
        """Return the stored strategy's next guess, or None if `clues` did not follow it."""
        if not self.has_strategy:
            return None
        for turn in range(len(clues) + 1):
            scores = [clue.score for clue in clues[:turn]]
            guess: str | None = self._db.fetch_value("jotto/jotto_tree:next_guess", scores=scores)
            if turn < len(clues) and guess != clues[turn].guess:
                return None
        return guess

    def select_search_space(self, clues: Sequence[Clue]) -> Array:
        """Return the targets, or all words if no target is consistent with `clues`."""
        has_candidates = len(find_candidates(self.lexicon, clues, self.targets)) > 0
        return self.targets if has_candidates else self.lexicon.select_vocabulary("all")

    def build_hint(self, clues: Sequence[Clue]) -> Hint:
        search_space = self.select_search_space(clues)
        is_widened = len(search_space) > len(self.targets)
        candidate_ids = find_candidates(self.lexicon, clues, search_space)
        candidates = self.lexicon.get_words(candidate_ids)
        best_guesses = rank_guesses(self.lexicon, candidate_ids, _SUGGESTION_COUNT)
        suggestions = [evaluation.guess for evaluation in best_guesses]
        strategy_guess = self.get_strategy_guess(clues)
        words_to_define = [strategy_guess] if strategy_guess else suggestions[:1]
        if len(candidates) <= _MAX_DEFINED_CANDIDATES:
            words_to_define += candidates
        displayed_words = {*candidates, strategy_guess, *dict(clues), *suggestions}
        reasons = {clue.guess: get_rejection_reason(self._db, clue.guess) for clue in clues}
        return Hint(
            vocabulary="all" if is_widened else self.vocabulary,
            is_widened=is_widened,
            possible=candidates,
            rarer_count=len(find_candidates(self.lexicon, clues)) - len(candidates),
            letters_in=find_required_letters(candidates),
            letters_out=find_excluded_letters(candidates, self.spelling.alphabet.codes),
            best_guesses=best_guesses,
            strategy_guess=strategy_guess,
            suspects=[] if candidates else find_suspect_clues(self.lexicon, clues),
            spellings={
                word: spelling
                for word, spelling in self._display_spellings.items()
                if word in displayed_words
            },
            meanings=self.get_definitions(words_to_define),
            refusals={guess: reason for guess, reason in reasons.items() if reason},
        )

    def choose_guess(self, clues: Sequence[Clue]) -> str | None:
        """Return the strategy's guess, or else the best hint. None if no word matches `clues`."""
        if strategy_guess := self.get_strategy_guess(clues):
            return strategy_guess
        candidates = find_candidates(self.lexicon, clues, self.select_search_space(clues))
        best_guesses = rank_guesses(self.lexicon, candidates, 1)
        return best_guesses[0].guess if best_guesses else None


def _split_clue(text: str) -> tuple[str, str]:
    """Return the unparsed guess and score of `text`, such as "crane=2"."""
    word, _, score_text = text.partition("=")
    if not word.strip() or not score_text.strip():
        raise WordloreError(f"'{text}' is not a clue. Expected GUESS=SCORE, such as crane=2.")
    return word, score_text
