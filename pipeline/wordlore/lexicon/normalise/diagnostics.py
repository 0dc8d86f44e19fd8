"""Detect signs that the lists were not read as the user intended, and report them.

A problem that the user can fix is a warning, because --strict fails on warnings. Others are notes.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count, format_truncated_list
from wordlore.core.spelling import REJECTION_EXPLANATIONS
from wordlore.lexicon.bundled import has_offensive_words, has_wordfreq_counts
from wordlore.lexicon.house_rules import format_unused_lines
from wordlore.lexicon.ingest.sources import FLAG_BY_ROLE
from wordlore.lexicon.languages import LANGUAGES, Language
from wordlore.lexicon.letters import has_combining_marks, has_jamo
from wordlore.lexicon.options import NormaliseOptions
from wordlore.tasks.context import TaskContext

Row = Mapping[str, Any]

#: The fraction of entries with foreign letters that loan words explain. English lists have 0.2%.
_MAX_LOAN_WORD_FRACTION = 0.01
#: A list with more entries than this is expected to use its language's non-ASCII letters.
_MIN_REPRESENTATIVE_ENTRIES = 500
_PATTERN_HINT = "a --pattern whose first group captures the word"
_UNUSED_RULE_EXPLANATIONS = REJECTION_EXPLANATIONS | {"unused ban": "it is in no list"}
#: Rejection reasons that are frequent in any dictionary.
_EXPECTED_REASONS = ("with a space", "with a hyphen", "with an apostrophe")
#: A description and a hint for each category of `normalise/rejects:by_category`.
_CATEGORY_MESSAGES = {
    "garbled": ("with garbled characters", "Check the file, or set --encoding"),
    "not matched": ("that --pattern does not match", "If they contain words, widen --pattern"),
    "unparsed": ("that could not be parsed", f"If they contain words, set {_PATTERN_HINT}"),
    "non-alphabetic": (
        "with characters other than letters",
        f"Set --input-format, or {_PATTERN_HINT}",
    ),
}


def report_diagnostics(context: TaskContext, language: Language, options: NormaliseOptions) -> None:
    """Report notes and warnings about the candidates. Raise if they are clearly unusable."""
    db = context.db
    stats = db.fetch_dicts("normalise/candidates:stats")[0]
    sources = db.fetch_dicts("normalise/inputs:parts")
    word_lists = [source for source in sources if source["role"] == "words"]
    reject_groups = db.fetch_dicts("normalise/rejects:by_category")
    for group in reject_groups:
        _report_reject_group(context, group, language)
    _check_language(context, word_lists, language, options)
    if not stats["words"]:
        raise _create_no_words_error(context, word_lists)
    capitalised = [group for group in reject_groups if group["category"] == "capitalised"]
    if capitalised and not options.capitalised:
        _report_capitalised_entries(context, capitalised)
    _report_frequent_reasons(
        context, {group["source"] for group in reject_groups if _suggests_misparse(group)}
    )
    warn_about_unused_rules(context, db.fetch_rows("normalise/unused_rules"))
    if has_combining_marks(language.alphabet):
        context.reporter.note(
            "Each vowel sign or other combining mark counts as a letter, so a grapheme cluster "
            "counts as several letters."
        )
    if not options.offensive and not has_offensive_words(language):
        context.reporter.note(
            f"No list of offensive words is bundled for the language {language.code!r}, so no word "
            "is marked offensive. Supply a list with --offensive FILE."
        )
    uses_default_list = any(source["is_default"] for source in sources)
    if not stats["has_tiers"]:
        _report_missing_tiers(context, language, sources, word_lists)
    elif uses_default_list and language.code != "en" and not options.alphabet:
        context.reporter.warn(
            f"The default list's tiers are for English. Set --frequencies for {language.name}."
        )


def warn_about_unused_rules(context: TaskContext, rows: Sequence[Any]) -> None:
    """Warn about house rules that had no effect. `rows` has one row per file and reason."""
    for role, source, reason, line_numbers, texts in rows:
        explanation = _UNUSED_RULE_EXPLANATIONS.get(reason, f"it is {reason}")
        lines = [*zip(line_numbers, texts, strict=True)]
        context.reporter.warn(
            format_unused_lines(f"{FLAG_BY_ROLE[role]} {source}", explanation, lines)
        )


def _format_source_names(rows: Sequence[Row]) -> str:
    return format_truncated_list([row["source"] for row in rows])


def _create_no_words_error(context: TaskContext, word_lists: Sequence[Row]) -> WordloreError:
    reason, _, example = context.db.fetch_rows(
        "normalise/rejects:reasons", table="normalise_work.rejects"
    )[0]
    hint = (
        "--capitalised keep"
        if reason == "capitalised"
        else "--input-format, --column, --pattern or --encoding"
    )
    return WordloreError(
        f"No words are left in {_format_source_names(word_lists)}: entries such as "
        f"{example[:40]!r} were rejected ({reason}). Try {hint}."
    )


def _report_frequent_reasons(context: TaskContext, reported_sources: set[str]) -> None:
    """Report each reason that rejects much of a list, unless it is in `reported_sources`."""
    rows = context.db.fetch_rows("normalise/rejects:frequent_reasons")
    for source, reason, rejected_count, entry_count, line_number, example in rows:
        if source not in reported_sources:
            report = context.reporter.note if reason in _EXPECTED_REASONS else context.reporter.warn
            report(
                f"{source}: rejected {rejected_count:,} of "
                f"{format_count(entry_count, 'entry', 'entries')} for the same reason, such as "
                f"{example[:60]!r} on line {line_number:,}: {REJECTION_EXPLANATIONS[reason]}. "
                "If they are words, write them with letters only."
            )


def _is_half_rejected(group: Row, min_count: int) -> bool:
    """Return whether `group` has at least `min_count` entries and at least half of its list."""
    return bool(group["rejected_count"] >= max(group["entries"] / 2, min_count))


def _suggests_misparse(group: Row) -> bool:
    """Return whether `group` indicates a wrong format, and not just phrases or abbreviations."""
    if group["category"] == "non-alphabetic":
        return _is_half_rejected(group, min_count=6)
    return bool(group["category"] == "unparsed")


def _report_capitalised_entries(context: TaskContext, groups: Sequence[Row]) -> None:
    total = sum(group["rejected_count"] for group in groups)
    is_majority = any(2 * group["rejected_count"] > group["entries"] for group in groups)
    report = context.reporter.warn if is_majority else context.reporter.note
    report(
        f"Dropped {format_count(total, 'capitalised entry', 'capitalised entries')} from "
        f"{_format_source_names(groups)} as names, such as "
        f"{format_truncated_list(groups[0]['examples'])}. Use --capitalised keep to accept them."
    )


def _report_missing_tiers(
    context: TaskContext, language: Language, sources: Sequence[Row], word_lists: Sequence[Row]
) -> None:
    if any(source["role"] == "frequencies" for source in sources):
        raise WordloreError(
            f"No word of {_format_source_names(word_lists)} is in the --frequencies file. "
            "Use a file in the list's language."
        )
    hint = "Use --frequencies FILE to take counts from a file."
    if has_wordfreq_counts(language):
        hint = "Use --frequencies wordfreq to take counts from that package."
    context.reporter.note(
        f"The list has no frequency data, so the games will also pick rare words. {hint}"
    )


def _report_reject_group(context: TaskContext, group: Row, language: Language) -> None:
    """Report one list's rejects of one category.

    Raise if the format was detected and half of the list is unreadable in it.
    """
    category = group["category"]
    is_expected = category == "non-alphabetic" and not _suggests_misparse(group)
    is_hunspell_syntax = group["format"] == "hunspell" and category != "garbled"
    if category not in _CATEGORY_MESSAGES or is_expected or is_hunspell_syntax:
        return
    description, hint = _CATEGORY_MESSAGES[category]
    message = (
        f"{group['source']}: skipped {format_count(group['rejected_count'], 'entry', 'entries')} "
        f"{description}, the first on line {group['line']:,}: {group['examples'][0][:60]!r}. "
        f"{hint}.{_format_encoding_hint([group], language)}"
    )
    is_detected = group["is_format_detected"]
    if is_detected and category != "non-alphabetic" and _is_half_rejected(group, min_count=3):
        raise WordloreError(message)
    # If the user set the format, skipping the entries that do not fit it is intended.
    is_fixable = is_detected or category == "garbled"
    (context.reporter.warn if is_fixable else context.reporter.note)(message)


def _format_encoding_hint(sources: Sequence[Row], language: Language) -> str:
    """Return a sentence to append if the encoding of one of `sources` is uncertain, else ""."""
    detected = next((row["encoding"] for row in sources if row["is_encoding_guessed"]), None)
    if not detected:
        return ""
    alternatives = " or ".join(name for name in (language.encoding, "utf-8") if name != detected)
    return f" The detected encoding, {detected}, may be wrong: try --encoding {alternatives}."


def _check_language(
    context: TaskContext, word_lists: Sequence[Row], language: Language, options: NormaliseOptions
) -> None:
    """Report or raise if the letters of `word_lists` do not fit `language`."""
    syllables = "가-힣" if has_jamo(language.alphabet.characters) else ""
    counts = context.db.fetch_dicts(
        "normalise/letter_counts:entry_counts",
        native_letters=language.alphabet.characters + language.signature + syllables,
    )[0]
    entry_count, foreign_count = counts["entries"], counts["foreign_entries"]
    names = _format_source_names(word_lists)
    encoding_hint = _format_encoding_hint(word_lists, language)
    non_ascii_letters = [letter for letter in language.alphabet.characters if not letter.isascii()]
    max_loan_words = max(
        _MAX_LOAN_WORD_FRACTION * entry_count, int(entry_count > 10), counts["native_entries"] / 10
    )
    lacks_native_letters = (
        entry_count > _MIN_REPRESENTATIVE_ENTRIES and not counts["native_entries"]
    )
    if foreign_count > max_loan_words:
        message = f"{names} {_describe_foreign_letters(context, language, options)}{encoding_hint}"
        rejected_count = counts["rejected_entries"]
        accepted_count = entry_count - rejected_count
        is_nearly_all_rejected = rejected_count > 20 * max(accepted_count, 5)
        if rejected_count and (
            not accepted_count or (is_nearly_all_rejected and not options.alphabet)
        ):
            raise WordloreError(message)
        # Removing accents is the convention of an explicit --alphabet. With --language alone it is
        # expected only in loan words: more suggest that the list is in another language.
        is_stated = options.alphabet or (options.language and 10 * foreign_count <= entry_count)
        is_intended = is_stated and not (rejected_count or encoding_hint)
        (context.reporter.note if is_intended else context.reporter.warn)(message)
    elif non_ascii_letters and lacks_native_letters and not options.alphabet:
        context.reporter.warn(
            f"{names} does not look like {language.name}: no word contains "
            f"{format_truncated_list(non_ascii_letters, 8)}. Check --language."
        )
    elif (
        encoding_hint
        and non_ascii_letters == list(language.alphabet.characters)
        and language.signature
    ):
        # Decoding with another encoding of the same script permutes the letter frequencies.
        most_frequent = [row[0] for row in context.db.fetch_rows("normalise/letter_counts")[:5]]
        if sum(letter not in language.signature[:14] for letter in most_frequent) > 1:
            raise WordloreError(f"{names} does not look like {language.name}.{encoding_hint}")


def _describe_foreign_letters(
    context: TaskContext, language: Language, options: NormaliseOptions
) -> str:
    """Return the text that follows the list's name in the message about foreign letters."""
    letter_counts: dict[str, int] = dict(context.db.fetch_rows("normalise/letter_counts"))
    native_letters = language.alphabet.characters + language.signature
    foreign_letters = [letter for letter in letter_counts if letter not in native_letters]
    problem = (
        f"has letters such as {format_truncated_list(foreign_letters[:12], 6)}. Their accents are "
        "removed where possible; otherwise the entry is rejected"
    )
    if options.alphabet:
        return f"{problem}. To keep these letters, add them to --alphabet, or set --language."
    detected = _detect_language(letter_counts)
    hint = "Set --language, or list the letters with --alphabet"
    if detected and detected != language:
        hint = f"If it is {detected.name}, use --language {detected.code}; otherwise --alphabet"
    return f"does not look like {language.name}: it {problem}. {hint}."


def _detect_language(letter_counts: Mapping[str, int]) -> Language | None:
    """Return the language that covers 95% of the non-ASCII letters in `letter_counts`, if any.

    Ties go to the language in which those letters are most frequent.
    """
    counts = {letter: count for letter, count in letter_counts.items() if not letter.isascii()}

    def score_language(language: Language) -> tuple[float, float]:
        covered = {letter: n for letter, n in counts.items() if letter in language.signature}
        coverage = sum(covered.values()) / max(1, sum(counts.values()))
        weight = sum(n / (language.signature.index(letter) + 6) for letter, n in covered.items())
        return round(coverage, 2), weight

    best = max(LANGUAGES.values(), key=score_language)
    return best if score_language(best)[0] >= 0.95 else None
