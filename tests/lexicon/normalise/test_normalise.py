"""Normalisation of entries into words: case, accents, rejects, frequency and offensive words."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lexicon.support import (
    WORDS,
    build_lexicon,
    fetch_rows,
    fetch_words,
    run_ingest,
    write_file,
)
from tests.support import create_dataset, get_reference_list, run_query, run_stage
from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.core.resources import ResourceLimits
from wordlore.core.spelling import Spelling
from wordlore.lexicon.letters import build_fold_table, create_spelling, resolve_language


def split_into_lines(text):
    return text.replace(" ", "\n")


@pytest.mark.parametrize(
    ("language", "alphabet", "text", "expected"),
    [
        ("en", None, "Café naïve Æon ﬁord ＧＨＯＳＴ", "cafe naive aeon fiord ghost"),
        ("pt", None, "AÇÃO avô", "acao avo"),
        ("it", None, "città perché", "citta perche"),
        ("es", None, "ÑANDÚ n\u0303u", "ñandu ñu"),
        ("de", None, "GRÖẞE Café ǘ", "grösse cafe ü"),
        ("sv", None, "Ångström müsli", "ångström musli"),
        ("tr", None, "IŞIK İyi kâr MİLLÎ", "ışık iyi kar milli"),
        ("ru", None, "Ёж йод за\u0301мок", "еж йод замок"),
        ("uk", None, "Їжак ҐАНОК йти", "їжак ґанок йти"),
        ("el", None, "λόγος ΛΌΓΟΣ προΐσταμαι ᾠδή", "λογοσ λογοσ προισταμαι ωδη"),
        (None, "A-Z, Æ Ø Å", "Ærø blå idé", "ærø blå ide"),
        (None, "א-ת", "שָׁלוֹם", "שָׁלוֹם".translate(dict.fromkeys(range(0x591, 0x5C8)))),
        ("ru", "а-яё", "Ёж", "ёж"),
        ("ro", None, "ŞAPTE ţară s\u0327i", "șapte țară și"),
        ("tr", None, "Șeker", "şeker"),
        ("ca", "a-zç·", "COL·LEGI coŀlegi col•legi", "col·legi col·legi col·legi"),
        ("en", None, "gar\xadden z\u200dip \u202eup it’s", "garden zip up it's"),
    ],
)
@pytest.mark.usefixtures("stub_simplemma")
def test_folding_follows_language_convention(language, alphabet, text, expected):
    assert create_spelling(resolve_language(language, alphabet).alphabet).fold(text) == expected


@pytest.mark.parametrize(
    "options", [{"language": "tr"}, {"language": "el"}, {"alphabet": "कमल्ा𐐨ß"}]
)
@settings(max_examples=3)
@given(data=st.data())
@pytest.mark.usefixtures("stub_simplemma")
def test_python_folding_matches_sql_folding(tmp_path_factory, options, data):
    alphabet = resolve_language(options.get("language"), options.get("alphabet")).notation
    symbols = st.sampled_from(alphabet + alphabet.upper()) | st.sampled_from(
        [*(symbol for symbol, letters in build_fold_table(alphabet).items() if letters != "'"), "я"]
    )
    entries = [
        alphabet[:3],
        *data.draw(st.lists(st.text(symbols, min_size=1, max_size=5), min_size=60)),
    ]
    directory = tmp_path_factory.mktemp("folds")
    dataset = build_lexicon(directory, "\n".join(entries), capitalised="keep", **options)
    spelling = Spelling.load(dataset)
    expected = {spelling.fold(unicodedata.normalize("NFD", entry)) for entry in entries}
    assert fetch_words(dataset) == sorted(
        x for x in expected if x and not spelling.find_invalid_characters(x)
    )


@pytest.mark.parametrize(
    ("options", "message_pattern"),
    [
        ({"language": "xx"}, "--alphabet"),
        ({"alphabet": "ab1"}, "only letters"),
        ({"alphabet": " "}, "from 1 to 64"),
        ({"alphabet": "a-zа-яα-ω"}, "from 1 to 64"),
        ({"common_rank": 9, "familiar_rank": 3}, "--familiar-rank"),
        ({"column": "2"}, "no columns"),
        ({"rank_column": "2"}, "no columns"),
    ],
)
def test_invalid_option_error_names_the_problem(tmp_path, options, message_pattern):
    with pytest.raises(WordloreError, match=message_pattern):
        build_lexicon(tmp_path, "\n".join(WORDS), **options)


def test_every_entry_is_a_word_or_a_reject(tmp_path):
    entries = "brick|Boston|brick|it's|so-so|ice cream|mp3|a+b|слово|" + "x" * 300 + "|crane|slate"
    exclude = write_file(tmp_path, "no.txt", "SLATE\n")
    dataset = build_lexicon(
        tmp_path, "Club list 2024\n\n" + entries.replace("|", "\n"), exclude=exclude
    )
    assert fetch_words(dataset) == ["brick", "crane"]
    assert fetch_rows(dataset, "select line, text, reason from rejects") == [
        (1, "Club list 2024", "heading"),
        (4, "Boston", "capitalised"),
        (5, "brick", "duplicate"),
        (6, "it's", "with an apostrophe"),
        (7, "so-so", "with a hyphen"),
        (8, "ice cream", "with a space"),
        (9, "mp3", "with a digit"),
        (10, "a+b", "with a symbol"),
        (11, "слово", "not in the alphabet"),
        (12, "x" * 200, "too long"),
        (14, "slate", "excluded"),
    ]
    dataset_directory = create_dataset(tmp_path, tmp_path / "list1.txt")
    assert "Left out 11 entries" in run_stage(dataset_directory, "normalise", exclude=exclude)[1]


@pytest.mark.parametrize(
    ("files", "options", "expected"),
    [
        (["Paris ape", "BAT CAT", "Dog Eel"], {}, "ape bat cat dog eel"),
        (["APE BAT CAT DOG eel"], {}, "ape bat cat dog eel"),
        (["ape FALSE NASA bat"], {}, "ape bat false"),
        (["Paris ape NASA"], {"capitalised": "keep"}, "ape nasa paris"),
        (["Haus GmbH ADAC gehen"], {"language": "de"}, "gehen haus"),
        (["STRAßE HAUS"], {"language": "de"}, "haus strasse"),
        (["Haus gehen"], {"language": "de", "capitalised": "drop"}, "gehen"),
    ],
)
def test_capitalisation_is_detected_per_file(tmp_path, files, options, expected):
    assert (
        fetch_words(build_lexicon(tmp_path, *map(split_into_lines, files), **options))
        == expected.split()
    )


@pytest.mark.parametrize(
    ("text", "language", "expected_hint"),
    [
        ("żółw łąka kot", "en", "--language pl"),
        ("häst blåbär sjön", "de", "--language sv"),
        ("kůň moře čaj", "en", "--alphabet"),
        ("brick " * 600, "sv", "Check --language"),
        ("brick " * 600 + "café naïve", "en", None),
        ("école garçon", "fr", None),
        ("école maison " * 40 + "cañon maelström Dvořák São Iᵉʳ", "fr", None),
    ],
    ids=lambda value: str(value)[-14:],
)
@pytest.mark.usefixtures("stub_simplemma")
def test_letters_of_another_language_cause_warning(tmp_path, text, language, expected_hint):
    notes = run_ingest(tmp_path, split_into_lines(text), language=language)
    assert expected_hint in notes if expected_hint else "Warning" not in notes


def fetch_ranks(dataset):
    return fetch_rows(dataset, "select word, rank, tier from words order by rank, word")


def has_default_list(dataset):
    return dataset.fetch_dicts("ingest/parts:metadata")[0]["has_default_list"]


RANK_THRESHOLDS = {"common_rank": 1, "familiar_rank": 2}


@pytest.mark.parametrize(
    "table",
    [
        "word,count\nbrick,50\ncafe,30\ncafé,30\nghost,9\nslate,",
        "word,rank\nbrick,20\ncafe,70\ncafé,10\nghost,900\nslate,",
        "word,log frequency\nbrick,-3\ncafe,-9\ncafé,-2\nghost,-4\nslate,",
    ],
)
def test_counts_ranks_and_logarithms_give_same_order(tmp_path, table):
    assert fetch_ranks(build_lexicon(tmp_path, table, **RANK_THRESHOLDS)) == [
        ("cafe", 1, "common"),
        ("brick", 2, "familiar"),
        ("ghost", 3, "rare"),
        ("slate", None, "rare"),
    ]


@pytest.mark.parametrize("frequencies", ["the 900\nGhost 80\nbrick 7", "the\nghost\nbrick\nox"])
def test_frequency_file_ranks_words_without_adding_any(tmp_path, frequencies):
    file = write_file(tmp_path, "counts.txt", frequencies)
    dataset = build_lexicon(
        tmp_path, "brick 900\ncrane 50\nghost 3", frequencies=file, **RANK_THRESHOLDS
    )
    assert fetch_ranks(dataset) == [
        ("ghost", 1, "common"),
        ("brick", 2, "familiar"),
        ("crane", None, "rare"),
    ]
    assert fetch_rows(dataset, "select count(*) from rejects") == [(0,)]


@pytest.mark.parametrize(
    ("frequencies", "message_pattern"),
    [("\n".join(WORDS), "alphabetical"), ("le 9\nde 5", "No word")],
)
def test_unusable_frequency_file_is_rejected(tmp_path, frequencies, message_pattern):
    with pytest.raises(WordloreError, match=message_pattern):
        build_lexicon(
            tmp_path, "brick", frequencies=write_file(tmp_path, "counts.txt", frequencies)
        )


def test_numbering_gives_no_tiers(tmp_path):
    dataset = build_lexicon(tmp_path, "1 brick\n2 crane\n3 ghost")
    assert fetch_ranks(dataset) == [(word, None, None) for word in WORDS[:3]]
    assert not has_default_list(dataset)


def test_frequencies_default_uses_default_list_tiers(tmp_path):
    dataset = build_lexicon(tmp_path, split_into_lines("aah ghost zzyzx"), frequencies="default")
    assert [tier for *_, tier in fetch_ranks(dataset)] == ["familiar", "common", "rare"]
    assert has_default_list(dataset)


def test_renamed_default_list_is_recognised_and_has_offensive_flags(tmp_path):
    dataset = build_lexicon(tmp_path, paths.DEFAULT_LIST.read_bytes())
    assert has_default_list(dataset)
    offensive_words = {
        word for (word,) in fetch_rows(dataset, "select word from words where is_offensive")
    }
    assert {"fucked", "faggots", "shitting", "bitches", "wop", "kikes"} <= offensive_words
    harmless = "assess spice spicy titter cocky butter suck escort japes shatter tardy naan"
    assert offensive_words.isdisjoint(harmless.split())


def test_list_with_default_list_header_is_not_default_list(tmp_path):
    assert not has_default_list(
        build_lexicon(tmp_path, "word\tscowl_size\n" + "brick\t35\n" * 12_000)
    )


def test_offensive_words_follow_the_language_and_can_be_extended(tmp_path):
    def find_offensive_words(**options):
        dataset = build_lexicon(
            tmp_path, split_into_lines("dick nazi nazis scheiße brick"), **options
        )
        return [
            word for (word,) in fetch_rows(dataset, "select word from words where is_offensive")
        ]

    assert find_offensive_words() == ["dick", "nazi", "nazis"]
    offensive_file = write_file(tmp_path, "more.txt", "BRICK\n")
    assert find_offensive_words(language="de", offensive=offensive_file) == [
        "brick",
        "nazi",
        "nazis",
        "scheisse",
    ]


def test_game_input_hash_depends_on_words_not_file_bytes(tmp_path):
    def fetch_ghost_inputs(content):
        dataset = create_dataset(tmp_path, write_file(tmp_path, "list.txt", content))
        run_stage(dataset, "ghost", players=2)
        sql = "select record ->> 'inputs' from internal.tasks where task = 'ghost'"
        return run_query(dataset, sql)

    first = fetch_ghost_inputs("brick\ncrane")
    assert fetch_ghost_inputs('["CRANE", "BRICK", "it\'s"]') == first
    assert fetch_ghost_inputs("brick\ncrane\nghost") != first
    assert fetch_ghost_inputs("brick 90\ncrane 7") != first


@pytest.mark.parametrize(("name", "count"), [("enable1.txt.gz", 172_820), ("sgb-words.txt", 5_756)])
def test_reference_lists_have_expected_word_count(tmp_path, name, count):
    words = fetch_words(build_lexicon(tmp_path, get_reference_list(name)))
    assert len(words) == count
    assert words == sorted(words)


def test_wordfreq_gives_counts_for_the_language(tmp_path):
    pytest.importorskip("wordfreq", reason="install wordlore[wordfreq]")
    words = split_into_lines("élève élevé maison zzyzx côté cote")
    dataset = build_lexicon(
        tmp_path, words, language="fr", frequencies="wordfreq", **RANK_THRESHOLDS
    )
    assert fetch_rows(dataset, "select spellings, tier from words order by rank") == [
        (["côté", "cote"], "common"),
        (["maison"], "familiar"),
        (["élevé", "élève"], "rare"),
        (["zzyzx"], "rare"),
    ]
    with pytest.raises(WordloreError, match="no counts for the language 'eo'"):
        build_lexicon(tmp_path, words, language="eo", alphabet="a-zĉ", frequencies="wordfreq")


def test_wordfreq_is_suggested_only_without_tiers(tmp_path):
    assert run_ingest(tmp_path, "brick\ncrane").count("wordfreq") == 1
    assert "wordfreq" not in run_ingest(tmp_path, "brick 900\ncrane 7")


def test_batch_count_does_not_change_tables(tmp_path, monkeypatch):
    def build_tables():
        content = "word,count\n" + "".join(f"{w},{n}\n" for n, w in enumerate(entries.split()))
        db = build_lexicon(
            tmp_path, content, exclude_pattern="^g", exclude=write_file(tmp_path, "no", "ox")
        )
        return [
            fetch_rows(db, f"from {x}") for x in ("words", "rejects", "normalise_work.non_words")
        ]

    entries = "café ox cafe ghost Paris it's brick café crane slate naïve"
    single_batch_tables = build_tables()
    monkeypatch.setattr(ResourceLimits, "count_batches", lambda *_, **__: 3)
    assert build_tables() == single_batch_tables


def test_offensive_patterns_match_derivatives_but_not_harmless_words(tmp_path):
    offensive = (
        "bitchier fuckups gobshite negrophobe niggerhead shittiness sluttish smartass whoredom"
    )
    harmless = """arsenal ashkenazi assassin class cocktail debugger inspissate japan jewel mishit
        niggardly pedagogue rapeseed retardant saltwater scunthorpe shittah snigger spicy squawk
        swank therapist winegrower"""
    dataset = create_dataset(tmp_path, f"{offensive} {harmless}".split())
    assert run_query(dataset, "select list(word order by word) from words where is_offensive") == [
        (offensive.split(),)
    ]


@pytest.mark.parametrize(
    ("language", "variants", "harmless"),
    [
        ("en", "cooly dike fagot fagots gipped trannie", "coolly fagotto niggard whither"),
        ("fr", "conard salop salops turlutte", "canard fagot salon salopette"),
        ("de", "muselman pädophil wixer", "fagott futter muschel spachtel"),
        ("es", "guevon gilipoyas hijueputa", "fagot huevo marisco"),
    ],
)
def test_variant_spellings_of_offensive_words_are_marked(tmp_path, language, variants, harmless):
    db = build_lexicon(tmp_path, split_into_lines(f"{variants} {harmless}"), language=language)
    offensive_words = {
        word for (word,) in fetch_rows(db, "select word from words where is_offensive")
    }
    assert offensive_words == set(variants.split())


@pytest.mark.parametrize(
    ("language", "offensive", "harmless"),
    [
        (
            "en",
            "gypsy gipsy gypsies picaninny picaninnies coloreds coloureds cooly ginzo paleface",
            "colored guinea paddy spade queen fairy black oriental taco slur gypsum mickle",
        ),
        (
            "de",
            "Dildo wichs pisse angepisst Arschlöcher verarscht beschissen Mulatte gefickt",
            "Marsch Barsch Möhren hurtig Schlamperei Kakao Wichtel schießen Bissen",
        ),
        (
            "fr",
            "niquer pétasse chierait pissaient romanichel moricaud tafiole",
            "pissenlit chien chiot unique nickel niche pétale chiffre",
        ),
        (
            "es",
            "cagar chingada follando pendejada marimacho moraco puteada",
            "follaje folleto jota computar pollo cargar mariposa",
        ),
    ],
)
def test_slurs_are_marked_and_harmless_words_are_not(tmp_path, language, offensive, harmless):
    words = f"{offensive} {harmless}".split()
    dataset = create_dataset(tmp_path, words, language=language, capitalised="keep")
    flags = dict(run_query(dataset, "select lower(spellings[1]), is_offensive from words"))
    assert flags == {word.lower(): word in offensive.split() for word in words}
