"""The options of the ingest and normalise stages."""

from dataclasses import dataclass
from typing import Literal

from wordlore.core.options import Files, declare_option
from wordlore.lexicon.io.files import WORDFREQ, load_default_list, load_files, load_frequency_file
from wordlore.lexicon.languages import LANGUAGES

InputFormat = Literal[
    "plain", "words", "definitions", "csv", "tsv", "json", "jsonl", "hunspell", "xlsx", "parquet"
]


@dataclass(frozen=True)
class IngestOptions:
    files: Files = declare_option(
        (),
        "Word lists: files, directories, or - for standard input.",
        is_list=True,
        load=load_files,
        load_default=load_default_list,
    )
    encoding: str | None = declare_option(
        None, "The lists' encoding, such as cp1250.", metavar="NAME", describes_list=True
    )
    input_format: InputFormat | None = declare_option(
        None,
        "The lists' format: plain (one word per line), words (several per line), definitions (the "
        "first word of each line), csv, tsv, json, jsonl, hunspell, xlsx or parquet.",
        metavar="FORMAT",
        describes_list=True,
    )
    column: str | None = declare_option(
        None,
        "The column of words, by name or 1-based number, or the JSON key.",
        metavar="COLUMN",
        describes_list=True,
    )
    pattern: str | None = declare_option(
        None,
        "A regular expression for any other layout. The first group of each match is an entry.",
        metavar="REGEX",
        describes_list=True,
    )
    forms: Literal["all", "base"] = declare_option(
        "all",
        "For a Hunspell dictionary: all forms that its affix rules generate, or only base forms.",
        describes_list=True,
    )
    frequencies: Files = declare_option(
        (),
        "A file of words with counts or ranks, which determine the tiers. 'default' uses the "
        "default list's tiers, and 'wordfreq' uses that package's counts for the list's language.",
        metavar="FILE",
        describes_list=True,
        load=load_frequency_file,
        keywords=("default", WORDFREQ.name),
    )
    count_column: str | None = declare_option(
        None,
        "The column of counts, in --frequencies or else in the lists. 'none' ignores all numbers.",
        metavar="COLUMN",
        describes_list=True,
    )
    rank_column: str | None = declare_option(
        None,
        "The column of ranks (1 is most frequent), as an alternative to --count-column.",
        metavar="COLUMN",
        describes_list=True,
    )
    list_source: str | None = declare_option(
        None, "The list's source, shown on the site.", metavar="TEXT", describes_list=True
    )
    list_licence: str | None = declare_option(
        None, "The list's licence, shown on the site.", metavar="TEXT", describes_list=True
    )


@dataclass(frozen=True)
class NormaliseOptions:
    language: str | None = declare_option(
        None,
        f"The list's language: {', '.join(sorted(LANGUAGES))}.  [default: en]",
        metavar="CODE",
        describes_list=True,
    )
    alphabet: str | None = declare_option(
        None,
        "The letters of any other language, up to 64, such as a-zæøå. Put a letter of several "
        "characters in brackets: a-zñ[ch][ll].",
        metavar="LETTERS",
        describes_list=True,
    )
    letter_boundaries: Files = declare_option(
        (),
        "A file of entries such as dan|gos, in which | separates two letters that look like one.",
        metavar="FILE",
        describes_list=True,
        load=load_files,
    )
    capitalised: Literal["keep", "drop"] | None = declare_option(
        None,
        "Keep or drop entries with capital letters. By default this is detected per file.",
        describes_list=True,
    )
    exclude: Files = declare_option(
        (), "A file of words to ban.", metavar="FILE", is_rule=False, load=load_files
    )
    exclude_pattern: tuple[str, ...] = declare_option(
        (),
        "Ban the words that contain a match of this regular expression.",
        metavar="REGEX",
        is_rule=False,
        is_verbatim=True,
    )
    add: Files = declare_option(
        (), "A file of words to add to the lists.", metavar="FILE", is_rule=False, load=load_files
    )
    offensive: Files = declare_option(
        (), "A file of additional words to mark as offensive.", metavar="FILE", load=load_files
    )
    common_rank: int = declare_option(10_000, "Words up to this rank are common.", bounds=(1, None))
    familiar_rank: int = declare_option(
        40_000, "Words up to this rank are familiar.", bounds=(1, None)
    )
