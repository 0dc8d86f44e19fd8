"""Compare the words that Wordlore reads from Hunspell dictionaries with those `hunspell` accepts.

Run `python scripts/survey_hunspell.py /usr/share/hunspell/*.dic`. It prints one row per dictionary.

Both programs get a sample of the stems, with compounding disabled. `hunspell` must accept every
form that Wordlore generates. To find missing forms, every affix is applied to each stem, regardless
of flags and conditions, and `hunspell` selects the valid words.
"""

import codecs
import os
import random
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from wordlore.core.errors import WordloreError
from wordlore.core.options import InputFile
from wordlore.core.reporting import Reporter
from wordlore.lexicon.alphabet_option import is_letter
from wordlore.lexicon.ingest.sources import read_sources
from wordlore.lexicon.options import IngestOptions

STEM_SAMPLE_SIZE, MAX_CHECKED_FORMS, MAX_CANDIDATES = 150, 3000, 60_000
_COMPOUND_DIRECTIVE = re.compile(
    rb"(?m)^(COMPOUND(FLAG|BEGIN|FIRST|RULE|MIDDLE|END|LAST)|BREAK)\s.*$"
)


def read_forms(stems: bytes, rules: bytes, options: IngestOptions) -> Iterator[str]:
    files = InputFile("x.dic", stems), InputFile("x.aff", rules)
    ((_, parsed_file),) = read_sources(files, options, "words", Reporter())
    return (text for _, text, _, reason in parsed_file.entries if not reason)


def find_accepted_words(stems: bytes, rules: bytes, words: Iterable[str]) -> set[str]:
    """Return the `words` that `hunspell` accepts in full.

    Combining marks are declared in WORDCHARS, because `hunspell` would split a word at a vowel
    sign.
    """
    words = set(words)
    if combining_marks := {c for word in words for c in word if unicodedata.category(c)[0] == "M"}:
        rules = (
            re.sub(rb"(?m)^WORDCHARS.*", b"", rules)
            + f"\nWORDCHARS {''.join(combining_marks)}\n".encode()
        )
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "x.dic").write_bytes(stems)
        Path(directory, "x.aff").write_bytes(rules)
        result = subprocess.run(
            ["hunspell", "-i", "utf-8", "-G", "-d", f"{directory}/x"],
            input="\n".join(words).encode(errors="replace"),
            capture_output=True,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            check=True,
        )
    return words & set(result.stdout.decode(errors="replace").split())


def generate_candidates(stems: bytes, rules: bytes, rng: random.Random) -> set[str]:
    """Return `stems` with one or two suffixes, a prefix, or both kinds. Most are not words."""
    set_directive = re.search(rb"SET\s+(?:microsoft-)?(\S+)", rules)
    encoding = (
        codecs.lookup(set_directive[1].decode().removesuffix("-2533")).name
        if set_directive
        else "latin-1"
    )
    affixes: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for kind, _, strip, add, *_ in (
        fields
        for x in rules.decode(encoding, "replace").splitlines()
        if len(fields := x.split()) > 3
    ):
        affixes[kind].add(tuple("" if x == "0" else x for x in (strip, add.partition("/")[0])))  # type: ignore[arg-type]
    suffixes, prefixes = sorted(affixes["SFX"]), sorted(affixes["PFX"])

    def apply_suffixes(word: str) -> list[str]:
        return [word.removesuffix(strip) + add for strip, add in suffixes if word.endswith(strip)]

    def apply_prefixes(word: str) -> list[str]:
        return [add + word.removeprefix(strip) for strip, add in prefixes if word.startswith(strip)]

    def sample_words(words: list[str], max_count: int) -> list[str]:
        return rng.sample(words, min(max_count, len(words)))

    candidates: set[str] = set()
    quota = MAX_CANDIDATES // STEM_SAMPLE_SIZE // 4
    for stem in re.findall(r"(?m)^[^/\s]+", stems.decode(encoding, "replace")):
        singly_affixed = sample_words(apply_suffixes(stem), 2 * quota)
        doubly_affixed = [
            word
            for first in singly_affixed[:3]
            for word in apply_suffixes(first) + apply_prefixes(first)
        ]
        candidates |= {
            stem,
            *singly_affixed,
            *sample_words(apply_prefixes(stem), quota),
            *sample_words(doubly_affixed, quota),
        }
    return candidates


def is_comparable(word: str) -> bool:
    """Return whether `word` is lower case without ĳ: `hunspell` also accepts other variants."""
    return all(map(is_letter, word)) and word == word.lower() and "ĳ" not in word


def compare_with_hunspell(
    stems: bytes, rules: bytes, options: IngestOptions
) -> tuple[int, int, int, int]:
    """Return four counts for a sample of `stems`.

    They are the generated forms that were checked, those that `hunspell` rejected, the candidates
    that it accepted, and those of them that Wordlore did not generate.
    """
    rng, (count, *lines) = random.Random(0), stems.splitlines()
    sample = b"\n".join([count, *rng.sample(lines, min(STEM_SAMPLE_SIZE, len(lines)))])
    rules = _COMPOUND_DIRECTIVE.sub(b"", rules)
    forms = set(filter(is_comparable, read_forms(sample, rules, options)))
    checked_forms = set(rng.sample(sorted(forms), min(MAX_CHECKED_FORMS, len(forms))))
    candidates = (
        set(filter(is_comparable, generate_candidates(sample, rules, rng)))
        if options.forms == "all"
        else set()
    )
    accepted_words = find_accepted_words(sample, rules, checked_forms | candidates)
    return (
        len(checked_forms),
        len(checked_forms - accepted_words),
        len(candidates & accepted_words),
        len((candidates & accepted_words) - forms),
    )


def survey_dictionary(path: Path) -> str:
    """Return the report row for the .dic file at `path`."""
    stems, rules = path.read_bytes(), path.with_suffix(".aff").read_bytes()
    options = IngestOptions()
    try:
        list(islice(read_forms(stems, rules, options), 1))
    except WordloreError as error:
        if "--forms base" not in str(error):
            return f"rejected: {error}"
        options = IngestOptions(forms="base")
    checked_count, rejected_count, accepted_count, missing_count = compare_with_hunspell(
        stems, rules, options
    )
    return (
        f"--forms {options.forms} | {rejected_count} of {checked_count} rejected | "
        f"{missing_count} of {accepted_count} missing"
    )


if __name__ == "__main__":
    for name in map(Path, sys.argv[1:]):
        print(f"{name.stem} | {survey_dictionary(name)}", flush=True)
