"""Make scowl.tsv.gz, the default word list, and scowl-names.txt.gz, from Debian's `scowl`.

Run `apt-get install scowl`, then `python scripts/make_default_list.py`.
"""

import gzip
import shutil
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
RAW_DATA = Path(__file__).resolve().parents[1] / "data" / "raw"

# Variant level 2 is where SCOWL files "donut"; level 3 is for spellings that are seldom used.
SPELLINGS = (
    "english",
    "american",
    "british",
    "british_z",
    "variant_1",
    "variant_2",
    "british_variant_1",
    "british_variant_2",
)
MAX_COMMON_SIZE, MAX_NAME_SIZE, MAX_WORD_SIZE = 35, 60, 80


def read_word_sizes() -> dict[str, int]:
    """Return each word's smallest SCOWL size. Names and abbreviations are in other files."""
    sizes: dict[str, int] = {}
    for spelling in SPELLINGS:
        for path in SCOWL.glob(f"{spelling}-words.*"):
            size = int(path.suffix[1:])
            if size > MAX_WORD_SIZE:
                continue
            for word in path.read_text(encoding="utf-8").split():
                if word.isalpha() and word.islower():  # No possessives.
                    sizes[word] = min(size, sizes.get(word, size))
    return sizes


def find_predominant_names(sizes: dict[str, int]) -> set[str]:
    """Return the well-known names, lower-cased, that are more frequent than the word in `sizes`."""
    predominant_names = set()
    for path in (*SCOWL.glob("*-upper.*"), *SCOWL.glob("*-proper-names.*")):
        if (size := int(path.suffix[1:])) <= MAX_NAME_SIZE:
            names = {
                name.lower() for name in path.read_text(encoding="utf-8").split() if name.isalpha()
            }
            predominant_names |= {
                name for name in names if sizes.get(name, 100) > max(size, MAX_COMMON_SIZE)
            }
    return predominant_names


def main() -> None:
    sizes = read_word_sizes()
    if not sizes:
        raise SystemExit(f"No word lists in {SCOWL}. Install Debian's scowl package.")
    text = "word\tscowl_size\n" + "".join(f"{word}\t{sizes[word]}\n" for word in sorted(sizes))
    (RAW_DATA / "scowl.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    names = "".join(f"{name}\n" for name in sorted(find_predominant_names(sizes)))
    (RAW_DATA / "scowl-names.txt.gz").write_bytes(gzip.compress(names.encode(), mtime=0))
    shutil.copyfile(COPYRIGHT, RAW_DATA / "scowl-copyright.txt")
    print(f"{len(sizes):,} words")


if __name__ == "__main__":
    main()
