"""Validate the options of the jotto stage, as far as is possible before the words are read."""

from collections.abc import Mapping
from typing import Any

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count
from wordlore.games.jotto.options import JottoOptions
from wordlore.lexicon.boundaries import resolve_alphabet
from wordlore.lexicon.letters import create_spelling


def validate_options(options: JottoOptions, all_options: Mapping[str, Any]) -> None:
    if options.targets and options.targets_file:
        raise WordloreError("--targets and --targets-file cannot be used together.")
    list_options = all_options["normalise"]
    for guess in options.first_guess:
        if len(create_spelling(resolve_alphabet(list_options)).fold(guess)) != options.length:
            raise WordloreError(
                "--first-guess takes a word of the list with "
                f"{format_count(options.length, 'letter')}, not {guess!r}."
            )
