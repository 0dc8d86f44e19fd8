"""Make data/raw/wordnet-senses.parquet and wordnet-forms.parquet from Debian's `wordnet-base`.

Run `apt-get install wordnet-base`, then `python scripts/make_wordnet_senses.py`.

Regular forms are generated from each headword by spelling rules. Stripping suffixes instead would
take *hoped* for a form of *hop*, and *his* for one of *hi*.
"""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
from pyarrow import parquet

from wordlore.core import paths
from wordlore.lexicon.definitions.senses import (
    MAX_SENSES,
    Sense,
    has_offensive_marker,
    truncate_definition,
)

WORDNET = Path("/usr/share/wordnet")
COPYRIGHT = Path("/usr/share/doc/wordnet-base/copyright")
#: The part of speech for each WordNet file suffix. The order breaks ties.
PARTS_OF_SPEECH = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
_PARTS_BY_SENSE_KEY_TYPE = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
#: The usage domains that mark a sense as a slur or an obscenity.
_OFFENSIVE_USAGES = {"obscenity", "ethnic_slur", "disparagement"}
#: The lexicographer files for quantities and times, where "in" is an inch and "sec" a second.
_UNIT_FILES = {"23", "28"}
#: An inflected form is also a base form if its own senses have this fraction of its base's usage.
_MIN_OWN_USAGE_RATIO = 0.1
#: Small enough for DuckDB to read a row group within the lowest --memory-limit.
_ROW_GROUP_SIZE = 30_720

#: A word and its part of speech.
Headword = tuple[str, str]
UsageCounts = dict[Headword, int]


class Synset(NamedTuple):
    file: str
    lemmas: list[str]
    #: Pairs of pointer symbol and target offset.
    pointers: list[tuple[str, str]]
    gloss: str


def _read_fields(name: str) -> Iterator[list[str]]:
    lines = (WORDNET / name).read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def _read_synsets(part: str) -> dict[str, Synset]:
    synsets = {}
    for offset, file, _, count, *rest in _read_fields(f"data.{part}"):
        end, bar = 2 * int(count, 16), rest.index("|")
        lemmas = [lemma.partition("(")[0] for lemma in rest[:end:2]]
        links = rest[end + 1 : end + 1 + 4 * int(rest[end])]
        gloss = re.split(r'[;:,]? *"|; *$', " ".join(rest[bar + 1 :]) + ' "', maxsplit=1)[0]
        synsets[offset] = Synset(file, lemmas, [*zip(links[::4], links[1::4], strict=True)], gloss)
    return synsets


def _is_name(word: str, synset: Synset) -> bool:
    return word not in synset.lemmas or any(symbol == "@i" for symbol, _ in synset.pointers)


def _is_abbreviation(word: str, synset: Synset) -> bool:
    """Return whether `word` abbreviates another lemma of `synset`, as "kg" does "kilogram".

    It must have no vowel or be a short unit name, and be a subsequence of that lemma.
    """
    is_short = not re.search("[aeiouyw]", word) or (len(word) <= 3 and synset.file in _UNIT_FILES)
    longer = (lemma for lemma in synset.lemmas if len(lemma) > len(word))
    return is_short and any(re.match(".*".join(word), lemma.lower()) for lemma in longer)


@cache
def _find_offensive_usage_offsets() -> set[str]:
    return {
        offset
        for offset, synset in _read_synsets("noun").items()
        if _OFFENSIVE_USAGES & {*synset.lemmas}
    }


def _is_offensive(synset: Synset) -> bool:
    """Return whether a usage label or the gloss marks `synset` as a slur or an obscenity."""
    usages = {offset for symbol, offset in synset.pointers if symbol == ";u"}
    gloss = synset.gloss.replace("(often pejorative) intensifiers", "")  # As in "an utter fool".
    return bool(usages & _find_offensive_usage_offsets()) or has_offensive_marker(gloss)


def find_offensive_words() -> set[str]:
    """Return every lemma of every offensive synset, in lower case and without hyphens."""
    synsets = (
        synset
        for part in PARTS_OF_SPEECH
        for synset in _read_synsets(part).values()
        if _is_offensive(synset)
    )
    words = {lemma.lower().replace("-", "") for synset in synsets for lemma in synset.lemmas}
    return {word for word in words if word.isalpha()}


def read_senses() -> dict[Headword, list[tuple[str, bool]]]:
    """Return each headword's (gloss, is offensive) pairs, most frequent first.

    Names, abbreviations and lemmas with characters other than a to z are skipped.
    """
    synsets = {part: _read_synsets(part) for part in PARTS_OF_SPEECH}
    glosses = defaultdict(list)
    for part in PARTS_OF_SPEECH:
        for word, _, count, *rest in _read_fields(f"index.{part}"):
            for synset in (synsets[part][offset] for offset in rest[-int(count) :]):
                is_ordinary_word = re.fullmatch("[a-z]+", word) and not _is_name(word, synset)
                if is_ordinary_word and synset.gloss and not _is_abbreviation(word, synset):
                    glosses[word, part].append((synset.gloss, _is_offensive(synset)))
    return glosses


def _add_suffix(word: str, suffix: str) -> str:
    """Return `word` with `suffix`, which starts with a vowel, by English spelling rules."""
    if re.search("[^aeiou]y$", word) and suffix != "ing":
        return f"{word[:-1]}i{suffix}"
    if suffix == "ing" and word.endswith("ie"):
        return f"{word[:-2]}ying"
    if word.endswith("e") and (suffix != "ing" or re.search("[^eoy]e$", word)) and word != "be":
        return word[:-1] + suffix
    is_doubled = re.fullmatch("[^aeiou]*(qu)?[aeiou][^aeiouwxy]", word)
    return word + word[-1] * bool(is_doubled) + suffix


def generate_regular_forms(word: str, part: str) -> Iterator[str]:
    if part in ("noun", "verb") and len(word) > (2 if part == "noun" else 1) and word != "be":
        if re.search("([sxz]|[cs]h|[^aeiou][oy])$", word):
            yield f"{word[:-1]}ies" if word.endswith("y") else f"{word}es"
        if not re.search("([sxz]|sh|tch|[^aeiou]y)$", word):
            yield f"{word}s"
    if part == "noun" and word.endswith("man") and len(word) > 5:
        yield f"{word[:-2]}en"
    if part == "verb":
        yield from (_add_suffix(word, suffix) for suffix in ("ed", "ing"))
    if part == "adj" and len(word) > 2 and len(re.findall("[aeiouy]+", word.rstrip("ey"))) < 3:
        yield from (_add_suffix(word, suffix) for suffix in ("er", "est"))


def find_base_forms(headwords: set[Headword]) -> dict[str, set[Headword]]:
    """Return the `headwords` that each word inflects. Exceptions override the regular rules."""
    exceptions = {
        (form, part): rest
        for part in PARTS_OF_SPEECH
        for form, *rest in _read_fields(f"{part}.exc")
    }
    bases_by_form: dict[str, set[Headword]] = defaultdict(set)
    for (form, part), words in exceptions.items():
        if re.fullmatch("[a-z]+", form):
            bases_by_form[form] |= {(word, part) for word in words if word != form} & headwords
    defined_words = {word for word, _ in headwords}
    regular_forms = {
        (form, word, part)
        for word, part in headwords
        for form in generate_regular_forms(word, part)
    }
    bases_by_regular_form: dict[str, set[str]] = defaultdict(set)
    for form, word, _ in regular_forms:
        bases_by_regular_form[form].add(word)
    irregular = {
        word
        for (form, part), words in exceptions.items()
        if part == "verb" and not form.endswith(("s", "ing"))
        for word in words
    }
    for form, word, part in regular_forms:
        # Avoid false forms: "seed" of see, "singed" of sing, and "number" of numb.
        is_ambiguous = (
            form in defined_words or len(bases_by_regular_form[form]) > 1 or len(word) < 3
        )
        is_false_past = form.endswith("ed") and word in irregular and is_ambiguous
        if (
            (form, part) not in exceptions
            and not is_false_past
            and not (part == "adj" and form in defined_words)
        ):
            bases_by_form[form].add((word, part))
    return bases_by_form


def _read_usage_counts() -> UsageCounts:
    """Return the number of occurrences of each headword in WordNet's sense-tagged corpus."""
    usage_counts = defaultdict[Headword, int](int)
    for key, _, count in _read_fields("cntlist.rev"):
        word, _, kind = key.partition("%")
        usage_counts[word, _PARTS_BY_SENSE_KEY_TYPE[kind[0]]] += int(count)
    return usage_counts


def _is_often_uninflected(
    own_headwords: list[Headword], base_headwords: set[Headword], usage_counts: UsageCounts
) -> bool:
    """Return whether `own_headwords` are frequent relative to any `base_headwords`."""
    own_count, base_count = (
        sum(usage_counts[headword] for headword in headwords)
        for headwords in (own_headwords, base_headwords)
    )
    return not base_headwords or (own_count > 1 and own_count >= _MIN_OWN_USAGE_RATIO * base_count)


def is_base_form(
    word: str,
    own_headwords: list[Headword],
    base_headwords: set[Headword],
    usage_counts: UsageCounts,
) -> bool:
    """Return whether `word`, which has its own senses, is a base form: *left* is, *years* is not.

    It is one if those senses are frequent, or if it is a noun or a verb that does not end in -s.
    """
    is_noun_or_verb = any(part in ("noun", "verb") for _, part in own_headwords)
    return _is_often_uninflected(own_headwords, base_headwords, usage_counts) or (
        is_noun_or_verb and not word.endswith("s")
    )


def generate_form_rows() -> Iterator[dict[str, str]]:
    """Yield each word with each of its bases, of which it may be one itself."""
    glosses, usage_counts = read_senses(), _read_usage_counts()
    forms = find_base_forms(set(glosses))
    for word in sorted({word for word, _ in glosses} | forms.keys()):
        own_headwords, base_headwords = (
            [(word, p) for p in PARTS_OF_SPEECH if (word, p) in glosses],
            forms.get(word, set()),
        )
        self_reference = (
            {word}
            if own_headwords and is_base_form(word, own_headwords, base_headwords, usage_counts)
            else set()
        )
        for base in sorted({base for base, _ in base_headwords} | self_reference):
            yield {"word": word, "base": base}


def generate_senses() -> Iterator[Sense]:
    """Yield every sense. A word's own senses precede its base forms only if they are frequent."""
    glosses, usage_counts = read_senses(), _read_usage_counts()
    forms = find_base_forms(set(glosses))
    for word in sorted({word for word, _ in glosses} | forms.keys()):
        base_headwords = forms.get(word, set())
        own_headwords = sorted(
            ((word, p) for p in PARTS_OF_SPEECH if (word, p) in glosses),
            key=lambda headword: -usage_counts[headword],
        )
        sorted_bases = sorted(
            base_headwords,
            key=lambda base: (-usage_counts[base], [*PARTS_OF_SPEECH].index(base[1]), base),
        )
        are_bases_unattested = not any(usage_counts[base] for base in base_headwords)
        groups = (
            own_headwords + sorted_bases
            if are_bases_unattested
            or _is_often_uninflected(own_headwords, base_headwords, usage_counts)
            else sorted_bases + own_headwords
        )
        for base, part in groups:
            if base != word:
                yield Sense(word, PARTS_OF_SPEECH[part], base=base)
                continue
            inoffensive_senses = [sense for sense in glosses[word, part] if not sense[1]][
                :MAX_SENSES
            ]
            for index, (gloss, is_offensive) in enumerate(glosses[word, part]):
                if (gloss, is_offensive) in inoffensive_senses or index < MAX_SENSES:
                    yield Sense(
                        word,
                        PARTS_OF_SPEECH[part],
                        truncate_definition(gloss),
                        is_offensive=is_offensive,
                    )


def generate_sense_rows() -> Iterator[dict[str, object]]:
    """Yield every sense, with the columns of sql/definitions/source.sql."""
    for sense in generate_senses():
        yield {
            "word": sense.headword,
            "written": sense.headword,
            "part_of_speech": sense.part_of_speech,
            "definition": sense.definition or None,
            "base": sense.base or None,
            "is_coarse": sense.is_offensive,
        }


def main() -> None:
    senses = pa.Table.from_pylist([*generate_sense_rows()])
    parquet.write_table(
        senses,
        paths.WORDNET,
        row_group_size=_ROW_GROUP_SIZE,
        compression="zstd",
        compression_level=19,
        use_dictionary=["part_of_speech"],
    )
    forms = pa.Table.from_pylist([*generate_form_rows()])
    parquet.write_table(forms, paths.WORDNET_FORMS, compression="zstd", use_dictionary=False)
    shutil.copyfile(COPYRIGHT, paths.RAW_DATA / "wordnet-copyright.txt")
    print(f"{len(senses):,} rows")


if __name__ == "__main__":
    main()
