"""Resolve the stage's options into the targets and the solver's `StrategyConstraints`."""

from itertools import groupby
from operator import itemgetter

import numpy as np

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count, format_list
from wordlore.core.options import Files
from wordlore.core.spelling import Spelling, get_rejection_reason
from wordlore.core.vocabulary import Vocabulary, list_vocabularies, require_vocabulary
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.options import JottoOptions
from wordlore.games.jotto.solver.models import StrategyConstraints
from wordlore.lexicon.fair.queries import find_smallest_fair_vocabulary, list_words
from wordlore.tasks.context import TaskContext


def resolve_targets(
    context: TaskContext, options: JottoOptions, lexicon: Lexicon
) -> tuple[Array, Vocabulary]:
    """Return the sorted IDs of the targets that `options` specify, and their vocabulary.

    With --targets-file, that is the smallest vocabulary that contains all the targets.
    """
    if options.targets_file:
        targets = _read_targets(context, options.targets_file, lexicon)
        vocabulary = next(
            name
            for name in list_vocabularies(context.db)
            if np.isin(targets, lexicon.select_vocabulary(name)).all()
        )
    elif options.targets == "fair":
        vocabulary = find_smallest_fair_vocabulary(context.db, options.length)
        fair_words = list_words(context.db, is_fair=True, length=options.length)
        targets = np.array(sorted(lexicon.word_ids[word] for word in fair_words), dtype=np.int64)
    else:
        vocabulary = options.targets or lexicon.find_smallest_vocabulary()
        require_vocabulary(context.db, vocabulary)
        targets = lexicon.select_vocabulary(vocabulary)
    return targets, vocabulary


def resolve_constraints(
    context: TaskContext, options: JottoOptions, lexicon: Lexicon, targets: Array
) -> StrategyConstraints:
    """Return the constraints that `options` place on a strategy for `targets`."""
    opening = tuple(
        dict.fromkeys(_parse_first_guess(context, text, lexicon) for text in options.first_guess)
    )
    return StrategyConstraints(targets, opening, options.consistent, options.max_guesses)


def _read_targets(context: TaskContext, files: Files, lexicon: Lexicon) -> Array:
    """Parse `files` as word lists, and return the sorted IDs of their words.

    Entries that are not in `lexicon` are skipped with a warning.
    """
    from wordlore.lexicon.house_rules import format_unused_lines
    from wordlore.lexicon.ingest.sources import read_sources
    from wordlore.lexicon.options import IngestOptions

    spelling = Spelling.load(context.db)
    sources = read_sources(files, IngestOptions(count_column="none"), "targets", context.reporter)
    entries = [
        (file.name, line, text, spelling.fold(text))
        for file, parsed_file in sources
        for line, text, _, rejection_reason in parsed_file.entries
        if not rejection_reason
    ]
    length_text = format_count(lexicon.length, "letter")
    targets = sorted({lexicon.word_ids[word] for *_, word in entries if word in lexicon.word_ids})
    if not targets:
        file_names = format_list([file.name for file in files])
        raise WordloreError(
            f"--targets-file {file_names} has no word of {length_text} that is in the list. "
            "Check the word length, or add its words to the list with `wordlore build --add FILE`."
        )
    skipped = (entry for entry in entries if entry[-1] not in lexicon.word_ids)
    reason = f"a target must be a word of the list with {length_text}"
    for file_name, group in groupby(skipped, itemgetter(0)):
        warning = format_unused_lines(
            f"--targets-file {file_name}", reason, [entry[1:3] for entry in group]
        )
        context.reporter.warn(
            f"{warning} To add words to the list, run `wordlore build --add FILE`."
        )
    return np.array(targets)


def _parse_first_guess(context: TaskContext, text: str, lexicon: Lexicon) -> int:
    """Return the word ID of the --first-guess value `text`. Raise if it is not in `lexicon`."""
    word = Spelling.load(context.db).fold(text)
    if word in lexicon.word_ids:
        return lexicon.word_ids[word]
    if reason := get_rejection_reason(context.db, word):
        raise WordloreError(
            f"--first-guess {text} is not in the list: {reason}. Choose another word."
        )
    raise WordloreError(
        f"--first-guess takes a word of the list with {format_count(lexicon.length, 'letter')}, "
        f"not {text!r}."
    )
