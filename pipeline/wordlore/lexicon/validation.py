"""Validate the options of the ingest and normalise stages, without parsing the lists."""

from collections.abc import Mapping
from typing import Any

from wordlore.core.errors import WordloreError
from wordlore.lexicon.boundaries import resolve_alphabet
from wordlore.lexicon.io.files import WORDFREQ
from wordlore.lexicon.options import IngestOptions, NormaliseOptions
from wordlore.lexicon.patterns import TimedPattern
from wordlore.lexicon.source_file import resolve_codec_name
from wordlore.tasks.task import read_version


def validate_ingest_options(options: IngestOptions, all_options: Mapping[str, Any]) -> None:
    if options.count_column and options.rank_column:
        raise WordloreError("Use either --count-column or --rank-column, not both.")
    if options.encoding:
        resolve_codec_name(options.encoding)
    if options.pattern:
        TimedPattern(options.pattern, "--pattern")
    if WORDFREQ in options.frequencies and not read_version("wordfreq"):
        raise WordloreError(
            "--frequencies wordfreq requires the wordfreq package: pip install wordfreq."
        )


def validate_normalise_options(options: NormaliseOptions, all_options: Mapping[str, Any]) -> None:
    resolve_alphabet(options)
    for pattern in options.exclude_pattern:
        TimedPattern(pattern, "--exclude-pattern")
    # The default --familiar-rank is raised to a larger --common-rank.
    if options.common_rank > options.familiar_rank != NormaliseOptions.familiar_rank:
        raise WordloreError(
            f"--familiar-rank ({options.familiar_rank:,}) includes the common words, so it cannot "
            f"be less than --common-rank ({options.common_rank:,}). Change one of them."
        )
