"""Store the alphabet and its SQL macros, and encode the candidates' words."""

from collections.abc import Iterable, Sequence

from wordlore.core.alphabet import FIRST_CODE, Alphabet
from wordlore.dataset.database import Database, escape_regex, quote_literal
from wordlore.lexicon.boundaries import resolve_alphabet
from wordlore.lexicon.options import NormaliseOptions
from wordlore.tasks.context import TaskContext


def store_alphabet(context: TaskContext, options: NormaliseOptions) -> object:
    """Create the table `alphabet` and the letter macros. Return the letters and boundaries."""
    db, alphabet = context.db, resolve_alphabet(options)
    db.run("normalise/alphabet", letters=alphabet.letters)
    create_letter_macros(db, alphabet)
    if alphabet.is_encoded:
        db.run("normalise/alphabet:create_encoding", **_to_lists(alphabet))
    elif options.letter_boundaries:
        context.reporter.warn(
            "--letter-boundaries has no effect, because every letter of the alphabet is one "
            "character. Check --language and --alphabet."
        )
    context.metadata["alphabet"] = alphabet.notation
    return _to_lists(alphabet)


def _to_lists(alphabet: Alphabet) -> dict[str, list[str]]:
    return {"letters": [*alphabet.letters], "boundaries": [*alphabet.boundaries]}


def create_letter_macros(db: Database, alphabet: Alphabet) -> None:
    """Create the macros of sql/normalise/letter_macros.sql for `alphabet`."""
    if alphabet.is_encoded:
        db.run("normalise/letter_macros:encoded", get_macro_variables(alphabet))
    else:
        db.run("normalise/letter_macros:single_characters")
    db.run("normalise/letter_macros:comments")


def encode_work_tables(db: Database, tables: Sequence[str]) -> None:
    """Encode the columns `word` and `base` in `tables` of `normalise_work`, if they need it."""
    if db.alphabet.is_encoded:
        for table, columns in db.fetch_rows("normalise/alphabet:word_columns", tables=[*tables]):
            db.run("normalise/alphabet:encode_table", {"table": table, "columns": columns})


def get_macro_variables(alphabet: Alphabet) -> dict[str, object]:
    """Return the variables of the macros' templates. No code appears: the downloads copy them."""
    escapes = dict(zip(alphabet.letters, map(escape_regex, alphabet.codes), strict=True))
    pairs = [escapes[first] + escapes[second] for first, second in _find_ambiguous_pairs(alphabet)]
    entries = "".join(
        f";{text}:{' '.join(letters)}" for text, letters in alphabet.boundary_letters.items()
    )
    return {
        "is_encoded": alphabet.is_encoded,
        "letters": _quote_list(alphabet.letters),
        "first_code": FIRST_CODE,
        "token_pattern": quote_literal(alphabet.token_pattern),
        "code_pattern": quote_literal(f"[{escape_regex(alphabet.codes)}]+"),
        "pair_pattern": quote_literal("|".join(pairs) or "^$"),
        "boundary_map": entries and quote_literal(entries),
        "boundary_pattern": quote_literal("|".join(alphabet.boundary_letters)),
    }


def _find_ambiguous_pairs(alphabet: Alphabet) -> list[tuple[str, str]]:
    """Return the pairs of letters at whose start a letter longer than the first could match."""
    return [
        (first, second)
        for first in alphabet.letters
        for second in alphabet.letters
        if any(
            letter.startswith(first + second) or (first + second).startswith(letter)
            for letter in alphabet.letters
            if len(letter) > len(first)
        )
    ]


def _quote_list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(quote_literal, texts))}]"
