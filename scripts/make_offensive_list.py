"""Make data/raw/offensive.tsv.gz from `naughty-words`, WordNet and the changes beside this script.

Run `apt-get install wordnet-base` and `npm pack naughty-words@1.2.0`, then
`python scripts/make_offensive_list.py naughty-words-1.2.0.tgz`.
"""

import gzip
import json
import re
import sys
import tarfile
import tomllib
from collections.abc import Mapping
from pathlib import Path

from make_wordnet_senses import find_offensive_words

SCRIPT_DIRECTORY = Path(__file__).resolve().parent
RAW_DATA = SCRIPT_DIRECTORY.parent / "data" / "raw"
#: Chinese, Japanese and Korean exceed 64 letters, and Klingon's alphabet is case-sensitive.
UNSUPPORTED_LANGUAGES = ("zh", "ja", "ko", "tlh")

NOTICE = """\
offensive.tsv.gz is adapted from the "List of Dirty, Naughty, Obscene, and Otherwise Bad Words"
(npm package naughty-words {version}), (c) Shutterstock, Inc. and its contributors:
https://github.com/LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words

Changes: phrases and everyday words are left out, and slurs and inflections are added. The changes
are model-labelled, and listed in scripts/offensive_changes.toml of Wordlore's source. English also
has the words that WordNet 3.0 labels as slurs or obscenities; see wordnet-copyright.txt.

The list is used under the Creative Commons licence below.

"""

# Inflection rules by language: a pattern for the end of a word, and its possible replacements.
SUFFIX_RULES = {
    "en": {
        "(?<![sxzh])(?<![^aeiou]y)$|(?<=[^sc]h)$": "s",
        "(?<=[sxz])$|(?<=[sc]h)$|(?<=o)$": "es",
        "(?<=[^aeiou])y$": "ies ier iest",
        "e$": "ed ing",
        "(?<=[^aeiouy]{2})$|(?<=[aeiou]{2}[^aeiouy])$": "ed ing er ers y",
        "(?<=[^aeiou][aeiou])([bdgmnpt])$": r"\1\1ed \1\1ing \1\1er \1\1ers \1\1y",
    },
    "fr": {"$": "s", "er$": "e es ent ez ons ait ais ant ée ées"},
    "es": {"(?<=[aeo])$": "s", "o$": "a as", "ón$": "ones ona onas", "ar$": "a an as ado ando"},
    "pt": {"(?<=[aeoi])$": "s", "ar$": "ado ada ando ou", "er$": "e eu ido ida endo"},
    "it": {"[oe]$": "i", "a$": "e", "are$": "ato ata ano ando"},
    "de": {"(?<=e)$": "n", "(?<=er)$": "n s", "(?<=..[^e])(?<!e[nr])$": "s es", "en$": "t te st"},
    "nl": {"$": "s en"},
    "sv": {"a$": "an or orna ar ade at", "(?<!a)$": "en ar arna et"},
    "pl": {"a$": "y ie ę ą o om ami ach", "(?<=[^aeiouyć])$": "a e u em owi om ów ami ach"},
    "ru": {"а$": "ы е у ой ам ами ах", "(?<=[^аеиоуыьяй])$": "а у ом е ы и ов ам ами ах"},
}


def generate_inflections(word: str, language: str) -> set[str]:
    """Return possible inflections of `word`. Most are not real words, and never match a list."""
    return {
        re.sub(pattern, ending, word, count=1)
        for pattern, endings in SUFFIX_RULES.get(language, {}).items()
        for ending in endings.split()
    }


def apply_changes(source_words: list[str], language: str, changes: Mapping[str, str]) -> set[str]:
    """Return `source_words` with the `changes` for `language` applied, plus their inflections."""
    innocent = set(changes.get("innocent", "").split())
    words = {word.lower() for word in source_words if word.isalpha()} - innocent
    words |= set(changes.get("added", "").split())
    return words.union(*(generate_inflections(word, language) for word in words)) - innocent


def main(package: str) -> None:
    changes = tomllib.loads(
        (SCRIPT_DIRECTORY / "offensive_changes.toml").read_text(encoding="utf-8")
    )
    with tarfile.open(package) as archive:
        files = {
            Path(member.name).name: stream.read().decode()
            for member in archive
            if member.name.count("/") == 1 and (stream := archive.extractfile(member))
        }
    words_by_language = {
        name.removesuffix(".json"): json.loads(text)
        for name, text in files.items()
        if re.fullmatch(r"[a-z]{2,3}\.json", name)
    }
    words_by_language["en"] += find_offensive_words()
    rows = [
        f"{language}\t{word}\n"
        for language in sorted(
            (words_by_language.keys() | changes.keys()) - set(UNSUPPORTED_LANGUAGES)
        )
        for word in sorted(
            apply_changes(words_by_language.get(language, []), language, changes.get(language, {}))
        )
    ]
    text = "language\tword\n" + "".join(rows)
    (RAW_DATA / "offensive.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    notice = NOTICE.format(version=json.loads(files["package.json"])["version"])
    (RAW_DATA / "offensive-copyright.txt").write_text(notice + files["LICENSE"], encoding="utf-8")
    print(f"{len(rows):,} words")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])
