"""The entries that the readers extract from each file format, before normalisation."""

import io
import json
import zipfile

import openpyxl
import pyarrow as pa
import pytest
from pyarrow import parquet

from tests.lexicon.support import WORDS, parse_content, read_entry_texts
from wordlore.core.errors import WordloreError

# Each file contains brick, crane, ghost and slate. Some also contain these texts, which `normalise`
# rejects.
IGNORED_TEXTS = {"ice cream", "ICE CREAM", "hot dog", "red tape", "End of list", "0", "4", '"', ""}
IGNORED_TEXTS |= {"a block of clay", "a tall bird", "a spirit", "a grey rock"}
FOUR_WORD_FILES = [
    # Lines.
    "brick\u2028crane\u2028ghost\u2028slate",
    "brick\r\r\ncrane\r\r\nghost\r\r\nslate\r\r\n",
    "brick\ncrane\n\ufeffghost\nslate\u200b\n",
    "// mine\n; yours\n% theirs\nbrick # hard\ncrane\nghost\nslate",
    "/* My list\n   of words\n   licence\n*/\nbrick\ncrane\nghost\nslate",
    "Words\n=====\nBRICK\nCRANE\nGHOST\nSLATE",
    "Animals\n\nBRICK\nCRANE\nGHOST\nSLATE",
    "WORDLIST\n\nbrick\ncrane\nghost\nslate",
    "Word\nBRICK\nCRANE\nGHOST\nSLATE",
    "Words (second edition)\nBRICK\nCRANE\nGHOST\nSLATE",
    "Five letters:\nbrick\ncrane\nghost\nslate",
    "Club list, spring 2024, all new\n\nbrick\ncrane\nghost\nslate",
    "Title: our words\nAuthor: the club\n\nBRICK\nCRANE\nGHOST\nSLATE",
    "Made by a tool\nwith these settings\nstrip\nUse it freely.\n---\nbrick\ncrane\nghost\nslate",
    "[Word list]\nbrick\ncrane\nghost\nslate",
    "4\nbrick\ncrane\nghost\nslate",
    "brick\ncrane\nice cream\nhot dog\nred tape\nghost\nslate",
    "1. brick\n2. crane\n3. ghost\n4. slate",
    "1.brick\n2.crane\n3.ghost\n4.slate",
    " 1) brick\n 2) crane\n 3) ghost\n 4) slate",
    "(1) brick\n(2) crane\n(3) ghost\n(4) slate",
    "#1 brick\n#2 crane\n#3 ghost\n#4 slate",
    "1: brick\n2: crane\n3: ghost\n4: slate",
    "1 - brick\n2 - crane\n3 - ghost\n4 - slate",
    "1.\tbrick\n2.\tcrane\n3.\tghost\n4.\tslate",
    "     1\tbrick\n     2\tcrane\n     3\tghost\n     4\tslate",
    "Top words\n\n1 brick\n2 crane\n3 ghost\n4 slate",
    "# Words\n\n- brick\n- crane\n- ghost\n- slate",
    "words:\n  - brick\n  - crane\n  - ghost\n  - slate",
    "• brick\n• crane\n• ghost\n• slate",
    '"brick"\n"crane"\n"ghost"\n"slate"',
    '  "brick",\n  "crane",\n  "ghost",\n  "slate"',
    "'brick',\n'crane',\n'ghost',\n'slate',",
    "brick,\ncrane,\nghost,\nslate",
    "brick;;\ncrane;;\nghost;;\nslate;;",
    # Definitions.
    "brick a block of clay\ncrane to stretch the neck\nghost a spirit\nslate to roof",
    "brick - clay\ncrane - bird\nghost - spirit\nice cream - dessert\nslate - rock",
    "brick: a block, of clay\ncrane: a bird\nghost: a spirit, or soul\nslate: a rock",
    "brick = a block\ncrane = a bird\nghost = a spirit\nslate = a rock",
    "brick (n)\ncrane (v)\nghost\nslate (n)",
    "brick n. block\ncrane v. stretch\nghost n. spirit\nslate n. rock",
    "brick, n. a block\ncrane, v. to stretch\nghost, n. a spirit\nslate, n. a rock",
    "brick noun\ncrane verb\nghost noun\nslate noun",
    "brick /brɪk/ block\ncrane /kreɪn/ bird\nghost /ɡəʊst/ spirit\nslate /sleɪt/ rock",
    "BRICK a block, clay\nCRANE a bird\nGHOST a spirit, soul\nSLATE a rock",
    "BRICK a block\nCRANE\nGHOST a spirit\nICE CREAM a dessert\nSLATE\nEnd of list",
    "Club Words 2024\n\nBRICK a block\nCRANE a bird\nGHOST a spirit\nSLATE a rock",
    "BRICK a block\n    of clay\nCRANE a bird\nGHOST a spirit\n    that haunts\nSLATE a rock",
    "BRICK  B R IH1 K\nCRANE  K R EY1 N\nGHOST  G OW1 S T\nSLATE  S L EY1 T",
    "1. brick - a block\n2. crane - a bird\n3. ghost - a spirit\n4. slate - a rock",
    "1 BRICK a block\n2 CRANE a bird\n3 GHOST a spirit\n4 SLATE a rock",
    "brick\ta block\ncrane\nghost\nslate",
    "brick\n  a block of clay\ncrane\n  a tall bird\nghost\n  a spirit\nslate\n  a grey rock",
    "BRICK a block, 8 inches long\nCRANE a bird\nGHOST a spirit\nSLATE a rock",
    "# notice\n" * 3000 + "Club words\nBRICK a block\nCRANE a bird\nGHOST a soul\nSLATE a rock",
    # Several words per line.
    "brick crane\nghost slate",
    "slate brick ghost\ncrane",
    "Our words\n\nslate brick ghost crane",
    "Club list 2024\nBRICK CRANE\nGHOST SLATE",
    "brick   ghost\ncrane   slate",
    "brick\tcrane\tghost\tslate",
    "slate;brick;ghost;crane;",
    "brick|crane|ghost|slate",
    "brick, crane,\nghost, slate",
    "slate, brick,\nghost, crane",
    "slate, brick, ghost,\ncrane.",
    "Words: brick, crane, ghost, slate",
    "My words\nslate, brick, ghost, crane",
    '"brick", "crane", "ghost", "slate"',
    "'brick' 'crane' 'ghost' 'slate'",
    "[brick, crane, ghost, slate]",
    "1. brick 2. crane 3. ghost 4. slate",
    "CLUB WORD LIST\n\nSLATE BRICK GHOST CRANE",
    # Tables.
    '\ufeff"a block, of clay",brick\n"a bird",crane\n"a spirit",ghost\n"a rock",slate',
    "```csv\nword,count\nbrick,9\ncrane,8\nghost,7\nslate,1\n```",
    "word,definition\nbrick,block\ncrane,bird\nghost,spirit\nslate,rock",
    "Term,Meaning\nbrick,a block\ncrane,a bird\nghost,a spirit\nslate,a rock",
    "english,notes\nbrick,a block\ncrane,a bird\nghost,a spirit\nslate,a rock",
    "clue,answer\nBlock,brick\nBird,crane\nSpirit,ghost\nRock,slate",
    "a block,brick\na bird,crane\na spirit,ghost\na rock,slate",
    "Begriff;Erklärung\nbrick;ein Stein\ncrane;ein Vogel\nghost;ein Geist\nslate;ein Fels",
    "lemma,word\nbe,brick\ngo,crane\ndo,ghost\nsee,slate",
    "noun,brick\nverb,crane\nnoun,ghost\nnoun,slate",
    ",word\n0,brick\n1,crane\n2,ghost\n3,slate",
    ",0\n0,brick\n1,crane\n2,ghost\n3,slate",
    "#,Word\n1,brick\n2,crane\n3,ghost\n4,slate",
    "sep=;\nw;c\nbrick;9\ncrane;8\nghost;7\nslate;1",
    "Study,,\nExported,2024,\n,,\nword,count,\nbrick,9,\ncrane,8,\nghost,7,\nslate,1,",
    "WORD,COUNT\nBRICK,9\nCRANE,8\nGHOST,7\nSLATE,1\nTOTAL,25",
    "word,count\nbrick,9\ncrane,8\nword,count\nghost,7\nslate,1",
    "word,2019,2020\nbrick,9,3\ncrane,8,2\nghost,7,1\nslate,1,7",
    "brick,n/a\ncrane,8\nghost,7\nslate,1",
    "brick\ncrane,8\nghost,7\nslate,1",
    'word,note\nbrick,"one\ntwo\nthree"\ncrane,x y\nghost,"a ""b"""\nslate,',
    'word,note\nbrick,"one\n\n#two"\ncrane,"x y"\nghost,"a b"\nslate,"c\n"',
    'brick\t90\n"\t80\ncrane\t70\n"\t60\nghost\t50\nslate\t4',
    'brick\t"a block\ncrane\ta bird\nghost\ta spirit\nslate\ta "rock"',
    "| word | count |\n|---|---:|\n| brick | 9 |\n| crane | 8 |\n| ghost | 7 |\n| slate | 1 |",
    "word count\nbrick 9\ncrane 8\nice cream 7\nghost 7\nslate 1",
    "brick NN 9\ncrane VB 8\nghost NN 7\nslate NN 1",
    "brick 9 noun\ncrane 8 verb\nghost 7 noun\nslate 1 noun",
    "brick (9)\ncrane (8)\nghost (7)\nslate (1)",
    "BRICK;50;a clue, with commas\nCRANE;50\nGHOST;60;Boo!\nSLATE;45",
    # JSON and scripts.
    '[\n  "brick",\n  "crane", null,\n  "ghost",\n  "slate"\n]',
    '{"name": "mine", "version": 2, "words": ["brick", "crane", "ghost", "slate"]}',
    '{"meta": {"by": "me"}, "data": {"en": ["brick", "crane", "ghost", "slate"]}}',
    '{"tags": ["games"], "words": ["brick", "crane", "ghost", "slate"]}',
    '{"count": 4, "frequencies": {"brick": 9, "crane": 8, "ghost": 7, "slate": 1}}',
    '{"brick": "block", "crane": "bird", "ghost": "spirit", "slate": "rock"}',
    '{"brick": true, "crane": true, "ghost": true, "slate": true}',
    '{"brick": null, "crane": null, "ghost": null, "slate": null}',
    '{"brick": [], "crane": ["a bird"], "ghost": [], "slate": []}',
    '{"brick": ["a block"], "crane": ["a bird"], "ghost": ["a spirit"], "slate": ["a rock"]}',
    '{"brick": ["noun"], "crane": ["noun", "verb"], "ghost": ["noun"], "slate": ["verb"]}',
    '{"brick": {"n": 9}, "crane": {"n": 8}, "ghost": {"pos": "n", "n": 7}, "slate": {}}',
    '{"b": ["brick"], "c": ["crane"], "g": ["ghost"], "s": ["slate"]}',
    '{"4": [], "5": ["brick", "crane", "ghost", "slate"]}',
    '{"0": "brick", "1": "crane", "2": "ghost", "3": "slate"}',
    '{"2024-01-01": "brick", "2024-01-02": "crane", "2024-01-03": "ghost", "2024-01-04": "slate"}',
    '{"word": ["brick", "crane", "ghost", "slate"], "count": [9, 8, 7, 1]}',
    '{"word": {"0": "brick", "1": "crane", "2": "ghost", "3": "slate"}}',
    '{"columns": ["word", "n"], "data": [["brick", 9], ["crane", 8], ["ghost", 7], ["slate", 1]]}',
    '[["brick", 9], ["crane", 8], ["ghost", 7], ["slate", 1]]',
    '[["brick"], ["crane", "ghost", "slate"]]',
    '[{"brick": 9}, {"crane": 8}, {"ghost": 7}, {"slate": 1}]',
    '[{"level": 1, "words": ["brick", "crane"]}, {"level": 2, "words": ["ghost", "slate"]}]',
    '[{"name": "mine", "list": ["brick", "crane", "ghost", "slate"]}]',
    '{"w": "brick"}\n{"w": "crane"}\n\n{"w": "ghost"}\n{"w": "slate"}\n',
    '{"id": 1, "entry": {"word": "brick"}}\n{"id": 2, "entry": {"word": "crane"}}\n'
    '{"id": 3, "entry": {"word": "ghost"}}\n{"id": 4, "entry": {"word": "slate"}}',
    '["brick", 9]\n["crane", 8]\n["ghost", 7]\n["slate", 1]',
    "['brick', 'crane', 'ghost', 'slate']",
    '// words\n["brick", "crane", /* "nope", */ "ghost", "slate",]',
    '"use strict";\n/* it\'s [free] */\nmodule.exports = ["brick", "crane", "ghost", "slate"];',
    'import x from "y";\nlet W: string[] = [\n"brick", // "no"\n"crane", `ghost`, "slate"]',
    'export default ["brick", "crane", "ghost", "sl\\u0061te"] as const;',
    'const size = 5;\nconst words = new Set(["brick", "crane", "ghost", "slate"]);\n'
    'function f(w) { const a = [w[0], 1]; return "nope"; }',
    "var d = [{word: 'brick'}, {word: 'crane'}, {word: 'ghost'}, {word: 'slate'},];",
    "const d = {brick: 9, crane: 8, ghost: 7, slate: 1};",
    'const words = "brick crane ghost slate".split(" ");',
    "# words\nWORDS = (\n    'brick', 'crane',  # it's\n    'ghost', 'slate',\n)",
    "WORDS = {'brick', 'crane', 'ghost', 'slate'}",
    """!function(){var r=/["']/g,w=["brick","crane","ghost","slate"];return w[0]/2}();""",
    '```json\n["brick", "crane", "ghost", "slate"]\n```',
    '{\n  "w": "brick"\n}\n{\n  "w": "crane"\n}\n{"w": "ghost"},\n{"w": "slate"},',
    '{"words": "brick crane ghost slate"}',
    '{"b": {"brick": 9}, "c": {"crane": 8}, "g": {"ghost": 7}, "s": {"slate": 1}}',
    "const a = [x, y];\nconst b = Object.freeze(['brick', 'crane', 'ghost', 'slate']);",
    'String[] words = {"brick", "crane", "ghost", "slate"};',
    '<?php\nreturn ["brick", "crane", "ghost", "slate"];',
    'pub const W: [&str; 4] = [\n"brick",\n"crane",\n"ghost",\n"slate",\n];',
    # Hunspell.
    "4\nbrick/S po:noun\ncrane/12,3\tst:crane\n\tA comment here\nghost po:noun\nslate/S",
    "brick/SG\ncrane/DS\nghost\nslate/M",
]


@pytest.mark.parametrize("content", FOUR_WORD_FILES, ids=lambda content: content[-60:])
def test_reader_extracts_only_the_words(content):
    assert (
        sorted(text.lower() for text in read_entry_texts(content) if text not in IGNORED_TEXTS)
        == WORDS
    )


@pytest.mark.parametrize(
    "content",
    [
        "word\nbrick\ncrane",
        "word 90\ncount 40\nrank 7",
        "count,90\nword,40\nrank,7",
        "word\ta unit of language\ncount\tto number\nrank\ta row",
        "word count rank",
        "word,count,rank,brick",
        "term,brick,crane,ghost,slate,plank\nzebra,apple,mango,lemon,grape,melon",
        "const\nexport\ndefault\nvar\nlet",
        "total,90\nbrick,50\ncrane,40",
        '{"words": 9, "data": 8, "count": 7}',
        '{"words": {"n": 9}, "data": {"n": 8}, "brick": {"n": 7}}',
        '{"word": "a unit", "data": "facts", "columns": "pillars"}',
    ],
)
def test_first_word_is_not_detected_as_a_header(content):
    first = content.strip('{"').replace('"', " ").replace(",", " ").split()[0]
    assert read_entry_texts(content)[0] == first


@pytest.mark.parametrize("title", ["Club list 2024", "Our Club Glossary", "Dictionary v2"])
@pytest.mark.parametrize("delimiter", [" ", "  ", " - "])
@pytest.mark.parametrize("case", [str.lower, str.title])
def test_title_directly_above_definitions_is_skipped(title, delimiter, case):
    entries = [case(word) for word in WORDS]
    assert (
        read_entry_texts(
            "\n".join([title, *(f"{entry}{delimiter}a kind of thing" for entry in entries)])
        )
        == entries
    )


@pytest.mark.parametrize(
    "first", ["Glossary a list of words", "Duet a piece for 2", "List a row of 2 or more words"]
)
def test_first_definition_is_not_detected_as_a_title(first):
    rest = [f"{word.title()} a kind of thing" for word in WORDS]
    assert read_entry_texts("\n".join([first, *rest]))[0] == first.split()[0]


def parse_measure_and_numbers(content, **options):
    (source,) = parse_content(content, **options)
    return source.measure, [number for _, _, number, _ in source.entries]


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        (["1.234.567", "9.120", "870", "5"], [1234567, 9120, 870, 5]),
        (["9,120", "870", "1,000", "5"], [9120, 870, 1000, 5]),
        (["1,234", "36,5", "4", "0,5"], [1.234, 36.5, 4, 0.5]),
        (["1.234", "36.5", "4", "1e-3"], [1.234, 36.5, 4, 0.001]),
        (["1.234,5", "1.000", "4", ""], [1234.5, 1000, 4, None]),
        (["1 234", "1\xa0000", "1'200", "12,34,567"], [1234, 1000, 1200, 1234567]),
        (["5.5%", "0.125%", "-3.5", "n/a"], [5.5, 0.125, -3.5, None]),
    ],
)
def test_number_separators_are_inferred_from_the_column(numbers, expected):
    rows = [f"{word};{number}" for word, number in zip(WORDS, numbers, strict=True)]
    assert parse_measure_and_numbers("\n".join(["word;count", *rows])) == ("count", expected)


GENERATED_WORDS = [a + b + c for a in "bcdfg" for b in "aeiou" for c in "lmnpt"]


def create_table_text(numbers, delimiter="\t", header=None):
    rows = [
        f"{word}{delimiter}{number}" for word, number in zip(GENERATED_WORDS, numbers, strict=False)
    ]
    return "\n".join([f"word{delimiter}{header}"] * bool(header) + rows)


@pytest.mark.parametrize(
    ("content", "measure"),
    [
        (create_table_text(10**6 // n for n in range(1, 126)), "count"),
        (create_table_text(sorted(100 // n + 1 for n in range(1, 126))), "count"),
        (create_table_text((1000 // (n * 37 % 125 + 1) for n in range(125)), ";"), "count"),
        (create_table_text([4, 3, 2, 1]), "count"),
        (create_table_text([12, 40, 7, 3], ","), "count"),
        (create_table_text([2, 5, 9, 40], " "), "count"),
        (create_table_text(n * 37 % 125 + 1 for n in range(125)), "rank"),
        (create_table_text(range(1, 126), header="Frequency rank"), "rank"),
        (create_table_text(range(1, 126), header="Frequency"), "rank"),
        (create_table_text([5, 9, 2, 7], header="Häufigkeit"), "count"),
        (create_table_text(range(1, 126)), None),
        (create_table_text(n for n in range(1, 140) if n % 10), None),
        (create_table_text(range(1, 126), header="id"), None),
        (create_table_text((50 - n % 4 * 10 for n in range(125)), ";"), None),
        (create_table_text((40 + n * 7 % 30 for n in range(125)), " "), None),
        (create_table_text((10**6 // n for n in range(1, 126)), header="score"), None),
        (create_table_text([3.5, 7.25, 1.5, 4], header="valence"), None),
        (create_table_text([3, 1, 2, 2], header="syllable count"), None),
        (create_table_text([1990, 1850, 2001, 1700]), None),
        (create_table_text([1] * 125), None),
        (create_table_text((50 + (n % 9 == 0) * 25 for n in range(125)), ","), None),
        (create_table_text(([50, 50, 25, 50, 500][n % 5] for n in range(125)), ";"), None),
        (create_table_text((max(1, 90 // n) for n in range(1, 126)), ";"), "count"),
        ("brick .1 .2 -.3 .5 .1 .1\ncrane .4 .1 .2 .3 .7 .2", None),
        ("brick 5\nox 2\ncat 3\nelephant 8", None),
        ("word: 90\nbrick: 4000\ncrane: 7", "count"),
        ("brick (90)\ncrane (4000)\nghost (7)", "count"),
    ],
)
def test_only_counts_and_ranks_are_detected_as_a_measure(content, measure):
    assert parse_measure_and_numbers(content)[0] == measure


def test_column_options_override_measure_detection():
    scores = "BRICK;50\nCRANE;60"
    assert parse_measure_and_numbers(scores, count_column="2") == ("count", [50, 60])
    assert parse_measure_and_numbers(scores, rank_column="2") == ("rank", [50, 60])
    assert parse_measure_and_numbers("brick 900\ncrane 6", count_column="none") == (
        None,
        [None, None],
    )


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("english,french\nbrick,brique\ncrane,grue", {"column": "French"}, ["brique", "grue"]),
        ("english,french\nbrick,brique\ncrane,grue", {"column": "1"}, ["brick", "crane"]),
        ("mine,yours\nslate,brique\ncrane,grue", {"column": "yours"}, ["brique", "grue"]),
        ("slate ardoise\ncrane grue", {"column": "2"}, ["ardoise", "grue"]),
        ("slate ardoise\ncrane grue", {"input_format": "definitions"}, ["slate", "crane"]),
        ("slate,ox\ncrane,ape", {"input_format": "words"}, ["slate", "ox", "crane", "ape"]),
        ("hot dog\nice cream", {"input_format": "plain"}, ["hot dog", "ice cream"]),
        ("word\nbrick", {"input_format": "csv"}, ["brick"]),
        ("word\nbrick", {"column": "word"}, ["brick"]),
        ('{"answers": ["ox"], "allowed": ["ape"]}', {"column": "allowed"}, ["ape"]),
        ('{"answers": ["ox"], "allowed": ["ape"]}', {"input_format": "words"}, ["ox", "ape"]),
        ("const a = ['ox'], b = ['ape'];", {"column": "b"}, ["ape"]),
        ("const a = ['ox'], b = ['ape'];", {"input_format": "words"}, ["ox", "ape"]),
        ('[{"en": "ox", "fr": "boeuf"}]', {"column": "fr"}, ["boeuf"]),
        ("const a = ['ox'], b = [...a, 'ape'];", {"column": "b"}, ["ox", "ape"]),
        ("<li>ox</li><li>ape</li>\n<p>", {"pattern": r"<li>(\w+)"}, ["ox", "ape"]),
        ("# ox\n# ape", {"pattern": r"\w+"}, ["ox", "ape"]),
        ("word,n\nox_N,9\nape_V,2", {"pattern": "^(.+)_", "column": "word"}, ["ox", "ape"]),
    ],
)
def test_options_override_format_detection(content, options, expected):
    assert read_entry_texts(content, **options) == expected


@pytest.mark.parametrize(
    ("content", "expected_hint"),
    [
        ("slate\tardoise\nbrick\tbrique\ncrane\tgrue", "--column"),
        ("slate ardoise\nbrick brique\ncrane grue", "--input-format"),
        ('[{"en": "ox", "fr": "boeuf"}]', "--column"),
        ('{"answers": ["brick"], "allowed": ["crane", "ghost"]}', "--column"),
        ("var La = ['brick'], Ta = ['crane', 'ghost'];", "La and Ta"),
        (
            "the cat sat on the mat\nand the dog lay on the rug\nthe sun was low\non the sill",
            "--input-format",
        ),
        (
            "const w = [...more(), 'brick', 'crane', 'ghost', 'slate', 'ox', 'ape', 'ant'];",
            "--pattern",
        ),
        ("const w = ['brick'].concat(['crane', 'ghost']);", "--column"),
        (
            "word=brick,f=9\nword=crane,f=8\nword=ghost,f=7\nword=slate,f=1\nword=ox,f=1",
            "--pattern",
        ),
        ('["brick", "crane", "gho', "truncated|not valid JSON"),
        ('{"w": "brick"}\n{"w": "crane"}\n{"w": "gh', "line 3"),
        ("[]", "no words"),
        ("word,count\n", "no words"),
        ("# nothing yet\n", "only comments"),
        ("[[1, 2], [3, 4]]", "no column of words"),
        ('<?xml version="1.0"?>\n<words><w>brick</w></words>', "XML"),
        ("\n\n<!-- saved -->\n<HTML>\nbrick\n", "HTML"),
        ("404: Not Found", "Download"),
        ("version https://git-lfs.github.com/spec/v1\nsize 4\n", "git lfs"),
        ("{\\rtf1\\ansi brick\\par}", "RTF"),
        ("%PDF-1.4\nbrick\n", "PDF"),
        (bytes(range(256)) * 8, "not text"),
        ("[" * 100_000, "nesting"),
        ("[" * 40 + '"brick"' + "]" * 40, "nesting"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_ambiguous_or_invalid_file_raises_an_error_with_its_name(content, expected_hint):
    with pytest.raises(WordloreError, match=rf"^list\.txt .*({expected_hint})"):
        read_entry_texts(content)


def create_workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_workbook_reader_skips_titles_margins_and_other_sheets():
    rows = [["Word study"], [], [None, "Word", "Count"], [None, "brick", 1.234], [None, True, 870]]
    data = create_workbook(
        Notes=[["draft"]], Sums=[[1, 2]], Words=rows, hidden=[["secret"]], Empty=[]
    )
    (source,) = parse_content(data, "book.xlsx")
    assert source.entries == [
        (1, "Word study", None, "heading"),
        (4, "brick", 1.234, None),
        (5, "TRUE", 870, None),
    ]
    assert "Notes" in source.details[-1]


def test_strict_ooxml_workbook_with_an_escaped_line_break_is_read():
    strict = {
        b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
        b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
        b"brick": b"brick_x000D_",
    }
    original = zipfile.ZipFile(io.BytesIO(create_workbook(Words=[[word] for word in WORDS])))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name in original.namelist():
            data = original.read(name)
            for old, new in strict.items():
                data = data.replace(old, new)
            archive.writestr(name, data)
    assert read_entry_texts(stream.getvalue(), "book.xlsx") == WORDS


def test_each_sheet_with_words_is_a_separate_source():
    sources = parse_content(
        create_workbook(A=[["ape"], ["ant"]], B=[["bee", "bat", "boa"]]), "book.xlsx"
    )
    assert {source.sheet: len(source.entries) for source in sources} == {"A": 2, "B": 3}


def test_parquet_reader_ignores_nested_and_temporal_columns():
    table = pa.table(
        {
            "tags": [["x"], [], []],
            "text": pa.array(["brick", None, "crane"]).dictionary_encode(),
            "freq": [9, 8, None],
            "seen": pa.array([1, 2, 3], pa.timestamp("ns")),
        }
    )
    parquet.write_table(table, stream := io.BytesIO())
    assert parse_content(stream.getvalue())[0].entries == [
        (1, "brick", 9, None),
        (2, "", 8, None),
        (3, "crane", None, None),
    ]


def test_large_object_keeps_keys_that_match_wrapper_names():
    words = [*GENERATED_WORDS, "words", "data", "columns"]
    assert read_entry_texts(json.dumps({word: [word[::-1]] for word in words})) == words


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#WERT!", "#Н/Д"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_row_starting_with_a_spreadsheet_error_is_not_a_comment(error, delimiter):
    rows = f"Rank,Word\n1,brick\n{error},crane\n# a comment!\n3,ghost\n4,slate\n"
    assert read_entry_texts(rows.replace(",", delimiter), "list.csv") == WORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Rank,Word,Part of speech,Frequency\n", "a header, but no words"),
        ("Word,FREQcount,SUBTLWF\n", "a header, but no words"),
        ("Word study;;\n;;\nword;per million;note\n", "a header, but no words"),
        ("Rank,Part of speech\n1,noun\n2,noun\n3,verb\n", "no column of words"),
    ],
)
def test_table_without_words_is_rejected(content, cause):
    with pytest.raises(WordloreError, match=cause):
        parse_content(content, "list.csv")
