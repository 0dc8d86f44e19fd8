"""Format puzzles as a text or Markdown sheet, in the site's language."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from operator import attrgetter

import duckdb

from wordlore.core.spelling import get_display_spellings
from wordlore.dataset.database import Database
from wordlore.games.ghost.options import read_min_lengths
from wordlore.games.puzzles.options import KINDS, MAX_DIFFICULTY, AnswerMode, Kind
from wordlore.games.puzzles.queries import Puzzle
from wordlore.query.formats import escape_markdown
from wordlore.site.language import PLACEHOLDER, Language, choose_language
from wordlore.site.stage import SITE
from wordlore.tasks.state import TaskState


def format_sheet(
    db: Database, puzzles: Sequence[Puzzle], answers: AnswerMode, *, is_markdown: bool
) -> list[str]:
    """Return the lines of a sheet for `puzzles`: the rules, each day's questions, the answers."""
    formatter = _SheetFormatter(db, puzzles, is_markdown)
    days = [(date, list(group)) for date, group in groupby(puzzles, attrgetter("date"))]
    paragraphs: list[str] = []
    if answers != "only":
        paragraphs += formatter.format_rules(puzzles)
        for date, day_puzzles in days:
            paragraphs.append(formatter.format_heading(date, level=2))
            paragraphs.append(formatter.format_items(day_puzzles, formatter.format_question))
    if answers != "omit":
        paragraphs.append(formatter.format_heading(formatter.translate("Answers"), level=2))
        for date, day_puzzles in days:
            if len(days) > 1 or answers == "only":
                paragraphs.append(formatter.format_heading(date, level=3))
            paragraphs.append(formatter.format_items(day_puzzles, formatter.format_answer))
    return "\n\n".join(paragraphs).split("\n")


def _load_language(db: Database) -> Language:
    """Return the language of the stored site options, whether or not the site is built."""
    requested, catalogues = None, []
    with suppress(duckdb.CatalogException):  # A site's download stores no options.
        state = TaskState(db)
        options = state.get_stored_values([SITE])
        requested, extras = options.get("site_language"), options.get("site_extras", ())
        catalogues = [state.read_stored_file(file) for file in extras if file.name.endswith(".po")]
    return choose_language(requested, db.get_settings("normalise")["language"], tuple(catalogues))


class _SheetFormatter:
    """`make translations` extracts the literal arguments of `translate` and `translate_plural`."""

    def __init__(self, db: Database, puzzles: Sequence[Puzzle], is_markdown: bool) -> None:
        words = [
            word
            for puzzle in puzzles
            for word in (puzzle.ending or puzzle.answer, *(puzzle.clues or puzzle.traps or ()))
        ]
        self._spellings = dict(zip(words, get_display_spellings(db, words), strict=True))
        self._min_length, self._is_markdown = read_min_lengths(db)[0], is_markdown
        self._language = _load_language(db)
        self._alphabet = db.alphabet

    def translate(self, message: str, **values: object) -> str:
        return _interpolate(self._language.translate(message), values)

    def translate_plural(self, singular: str, plural: str, count: int) -> str:
        return _interpolate(
            self._language.translate_plural(singular, plural, count), {"num": count}
        )

    def format_heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {text}" if self._is_markdown else text

    def format_items(self, puzzles: Sequence[Puzzle], format_text: Callable[[Puzzle], str]) -> str:
        bullet = "- " if self._is_markdown else "  "
        return "\n".join(bullet + self._add_title(item.kind, format_text(item)) for item in puzzles)

    def format_rules(self, puzzles: Sequence[Puzzle]) -> Iterator[str]:
        """Yield a paragraph for each kind in `puzzles`, and one on repeated letters."""
        examples = {puzzle.kind: puzzle for puzzle in puzzles}
        for kind in filter(examples.__contains__, KINDS):
            yield self._add_title(kind, self._format_rule(examples[kind]))
        if examples.keys() - {"ghost"}:
            yield self.translate(
                "Letters are matched one to one: a repeated letter scores twice only if both words "
                "have it twice."
            )

    def format_question(self, puzzle: Puzzle) -> str:
        blanks = " ".join("_" * len(puzzle.answer))
        blanks = f"`{blanks}`" if self._is_markdown else blanks
        if puzzle.fragment:
            text = f"{self._emphasise(puzzle.fragment)} + ?"
        elif puzzle.clues and puzzle.scores:
            clues = zip(puzzle.clues, puzzle.scores, strict=True)
            text = ", ".join(f"{self._format_word(clue)} {score}" for clue, score in clues)
            text += f" → {blanks}"
        else:
            return blanks
        difficulty = self.translate(
            "Difficulty %(level)s of %(most)s", level=puzzle.difficulty, most=MAX_DIFFICULTY
        )
        return f"{text} ({difficulty})"

    def format_answer(self, puzzle: Puzzle) -> str:
        if not (puzzle.fragment and puzzle.ending and puzzle.traps):
            return f"{self._format_word(puzzle.answer)}."
        length, ending = len(puzzle.fragment), puzzle.ending
        fragments = [self._emphasise(ending[:end]) for end in range(length + 1, len(ending))]
        winning_line = self.translate(
            "%(letter)s wins. Play runs %(line)s, which the other player completes.",
            letter=self._emphasise(puzzle.answer),
            line=" → ".join([*fragments, self._format_word(ending)]),
        )
        traps = (
            self.translate(
                "After %(letter)s, you are left to complete %(word)s.",
                letter=self._emphasise(trap[length]),
                word=self._format_word(trap),
            )
            for trap in puzzle.traps
        )
        return " ".join([winning_line, *traps])

    def _format_rule(self, example: Puzzle) -> str:
        if example.kind == "ghost":
            return self.translate(
                "Two players add a letter in turn, and whoever completes a word of %(length)s "
                "letters or more loses. It is your turn. Which one letter wins?",
                length=self._min_length,
            )
        if example.kind == "jotto":
            return self.translate(
                "Each clue scores the letters that it shares with a hidden word, wherever they "
                "stand. Only one word fits them all. Which?"
            )
        rule = self.translate_plural(
            "Find the word of %(num)s letter. Each guess scores the letters that it shares with "
            "the word, wherever they stand.",
            "Find the word of %(num)s letters. Each guess scores the letters that it shares with "
            "the word, wherever they stand.",
            len(example.answer),
        )
        note = self.translate("On paper, someone who has the answers must score your guesses.")
        return f"{rule} {note}"

    def _add_title(self, kind: Kind, text: str) -> str:
        title = self.translate("The secret word") if kind == "secret" else kind.capitalize()
        return f"**{title}.** {text}" if self._is_markdown else f"{title}: {text}"

    def _emphasise(self, text: str) -> str:
        text = self._alphabet.decode(text)
        return f"*{escape_markdown(text)}*" if self._is_markdown else text

    def _format_word(self, word: str) -> str:
        return self._emphasise(self._spellings[word])


def _interpolate(template: str, values: Mapping[str, object]) -> str:
    """Substitute `values`. Unlike the % operator, this accepts a stray % in a user's catalogue."""
    return PLACEHOLDER.sub(lambda match: str(values.get(match[1], "")), template).replace("%%", "%")
