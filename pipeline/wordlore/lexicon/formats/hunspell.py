"""Hunspell's .dic files: a count, then a stem to a line with its flags after a slash."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice

from wordlore.core.formatting import format_list
from wordlore.lexicon import limits
from wordlore.lexicon.detection import features
from wordlore.lexicon.formats.affixes import AffixRules, Flags
from wordlore.lexicon.io.models import BLANK_CHARACTERS, Entry, FormatError, ParsedFile
from wordlore.lexicon.io.source_file import SourceFile

_STEM = re.compile(r"((?:\\/|[^/\t])*?)(?:/(\S*)|\t|\s+\w\w:|\s+#|$)")
_STEM_SAMPLE_SIZE = 400

#: Its line, its text and its flags.
Stem = tuple[int, str, Flags]


def attach_affix_file(file: SourceFile, rules: bytes) -> SourceFile:
    """The .aff states the encoding of both files. Without SET, hunspell(5) has it ISO 8859-1."""
    found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+(\S+)", rules)
    encoding = file.flags.encoding or (found[1].decode("latin-1") if found else "iso8859-1")
    return replace(file, flags=replace(file.flags, encoding=encoding), rules=rules)


def is_hunspell(file: SourceFile) -> bool:
    first, *rest = [line.strip(BLANK_CHARACTERS) for _, line in file.sample]
    if file.rules is not None or re.match(r"\d+(\s+#|\t?$)", first):
        return ".dic" in file.name.lower() or not features.is_rare(
            re.match(r"\S+/\S", x) for x in rest
        )
    return (
        features.compute_true_fraction(re.fullmatch(r"[^\s/]+/[A-Z0-9]+", line) for line in rest)
        >= 0.3
    )


def read_hunspell(file: SourceFile) -> ParsedFile:
    # Flags may be bytes that are no text in the file's own encoding.
    rules = replace(file, data=file.rules or b"", flags=replace(file.flags, encoding=file.encoding))
    affixes = AffixRules(
        rules.text("surrogateescape" if "utf-8" in rules.encoding else "replace").read()
    )
    is_base = file.flags.forms == "base"
    stems = list(_read_stems(file, affixes))
    if not is_base and _has_too_many_forms(stems, affixes):
        raise FormatError(limits.format_entry_limit_error("hunspell"))
    reading = ParsedFile("hunspell", _expand_stems(stems, affixes, is_base))
    if file.rules is None and not is_base:
        reading.warnings.append(
            "holds only stems, so plurals and other inflected forms are missing. "
            "For those, put its .aff file beside it."
        )
    else:
        reading.details.append("headwords only" if is_base else "every form that its .aff makes")
    joins_words = any(flags & affixes.joined and stem.isalpha() for _, stem, flags in stems)
    if (directives := affixes.compounding + ["COMPOUNDRULE"] * joins_words) and not is_base:
        reading.notes.append(
            f"allows compounds ({format_list(directives)}). They are endless, so the list has only "
            "those that the dictionary spells out. Add any others with --add."
        )
    return reading


def _read_stems(file: SourceFile, affixes: AffixRules) -> Iterator[Stem]:
    for place, (number, line) in enumerate(file.lines()):
        bare = line.strip(BLANK_CHARACTERS)
        is_count = place == 0 and bare[0].isdigit()
        if line[0] not in "\t/" and not is_count and (match := _STEM.match(bare)):
            yield (
                number,
                affixes.stem(match[1].strip(BLANK_CHARACTERS)),
                affixes.flags(match[2] or ""),
            )


def _has_too_many_forms(stems: list[Stem], affixes: AffixRules) -> bool:
    """Whether a sample is far past the limit. No one stem counts for more than a tenth of that."""
    sample = stems[:: 1 + len(stems) // _STEM_SAMPLE_SIZE]
    room = 1.3 * limits.MAX_ENTRIES * len(sample) / max(1, len(stems))
    most = min(limits.MAX_FORMS_PER_STEM, int(room / 10))
    sizes = (len(set(islice(affixes.words(stem, flags), most))) for _, stem, flags in sample)
    return len(stems) > _STEM_SAMPLE_SIZE and any(total > room for total in accumulate(sizes))


def _expand_stems(stems: list[Stem], affixes: AffixRules, is_base: bool) -> Iterator[Entry]:
    """A forbidden word is out whatever makes it, and so are its forms, headwords aside."""

    def forms(stem: str, flags: Flags) -> set[str]:
        made = (
            []
            if is_base
            else list(islice(affixes.words(stem, flags), limits.MAX_FORMS_PER_STEM + 1))
        )
        if len(made) > limits.MAX_FORMS_PER_STEM:
            limit = f"{limits.MAX_FORMS_PER_STEM:,} forms of one stem ({stem[:40]})"
            raise FormatError(limits.format_limit_error(limit, limits.BASE_FORMS_HINT))
        return set(made)

    forbidden = [(stem, flags) for _, stem, flags in stems if flags & affixes.forbidden]
    misspelt = {stem for stem, _ in forbidden}
    derived = {form for stem, flags in forbidden for form in forms(stem, flags)}
    written = affixes.conversions.written
    for number, stem, flags in stems:
        is_word = stem not in misspelt and stem in islice(
            affixes.words(stem, flags), limits.MAX_FORMS_PER_STEM
        )
        itself = written({stem}) if is_word else set()
        others = written(forms(stem, flags) - derived - {stem})
        if not (itself or others):
            yield number, affixes.conversions.outward(stem), None, "not a whole word"
        yield from ((number, word, None, None) for word in [*itself, *sorted(others)])
