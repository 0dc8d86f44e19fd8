"""Both engines match the reference solver for every shape and alphabet."""

from itertools import combinations, permutations

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.sets import reference
from tests.games.sets.reference import LATIN, WIDE_ALPHABET
from tests.games.sets.support import ENGINES, read_settings, read_sorted_column
from tests.support import create_dataset, run_query, run_stage
from wordlore.core.reporting import Reporter
from wordlore.dataset.connect import open_dataset
from wordlore.dataset.temp_directories import create_temp_directory
from wordlore.games.sets.engines import dispatch, memory
from wordlore.games.sets.engines.context import SearchContext
from wordlore.games.sets.engines.solutions import TEMP_SOLUTIONS
from wordlore.games.sets.problem import load_problem
from wordlore.games.sets.shape import Shape


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    with open_dataset(create_dataset(tmp_path_factory.mktemp("sets"), ["word"])) as database:
        yield database


def create_problem(db, words, shape):
    """Return the problem for `words`. Shadowing the table is faster than building a dataset."""
    db.connection.execute(
        "create or replace temp table words as select word, length(word) as length, null as tier, "
        "null as rank, false as is_offensive, 0 as preference "
        "from unnest(?::varchar[]) as input (word)",
        [sorted(set(words))],
    )
    return load_problem(db, Shape.parse(shape), "all", "".join({*"".join(words)}))


def solve(db, engine, problem, thread_count=1, max_sets=10**9):
    with create_temp_directory() as temp_directory:
        context = SearchContext(engine, db, Reporter(), thread_count, 10**8, temp_directory)
        _, counts = dispatch.solve(context, problem, TEMP_SOLUTIONS, max_sets)
    letters = dict(
        db.connection.execute("select class_id, letters from eligible_classes").fetchall()
    )
    rows = db.connection.execute(f"from {TEMP_SOLUTIONS}").fetchall()
    return counts, sorted(sorted(letters[class_id] for class_id in row if class_id) for row in rows)


@st.composite
def draw_uniform_case(draw):
    word_count, length = draw(st.integers(1, 4)), draw(st.integers(1, 5))
    letters = draw(
        st.sampled_from(
            [word_count * length, word_count * length + 1, word_count * length + 4, 33, 64]
        )
    )
    alphabet, seed = WIDE_ALPHABET[-letters:], draw(st.integers(0, 1000))
    words = reference.generate_words(draw(st.integers(1, 24)), length, alphabet, seed)
    planted = [alphabet[i * length :][:length] for i in range(word_count - draw(st.integers(0, 1)))]
    anagrams = [word[::-1] for word in words[:3]]
    return [*words, *planted, *anagrams, alphabet[0] * length, alphabet], f"{word_count}x{length}"


@st.composite
def draw_mixed_case(draw):
    letters = draw(st.integers(1, 10))
    min_length, skip_count = (
        draw(st.integers(1, min(letters, 3))),
        draw(st.sampled_from([0, 1, 3, 20, 54])),
    )
    alphabet, seed = WIDE_ALPHABET[: letters + skip_count], draw(st.integers(0, 1000))
    lengths = range(1, min(len(alphabet), 6) + 1)
    words = [
        word
        for length in lengths
        for word in reference.generate_words(5, length, alphabet, seed + length)
    ]
    return [*words, words[-1][::-1], alphabet[:letters], alphabet], f"{letters}:{min_length}"


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=40)
@given(case=draw_uniform_case() | draw_mixed_case(), thread_count=st.integers(1, 3))
def test_random_lists_match_the_reference_solver(db, engine, case, thread_count):
    counts, solutions = solve(db, engine, create_problem(db, *case), thread_count)
    assert solutions == reference.find_letter_sets(*case)
    assert counts == (len(solutions), len(reference.find_word_sets(*case)))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_set_of_64_letters_spans_several_cells(db, engine):
    pairs = [WIDE_ALPHABET[i : i + 2] for i in range(0, 64, 2)]
    swapped = [
        WIDE_ALPHABET[0] + WIDE_ALPHABET[2],
        WIDE_ALPHABET[1] + WIDE_ALPHABET[3],
        WIDE_ALPHABET[60] + WIDE_ALPHABET[63],
        WIDE_ALPHABET[61] + WIDE_ALPHABET[62],
    ]
    counts, solutions = solve(db, engine, create_problem(db, pairs + swapped, "32x2"))
    assert counts == (4, 4)
    assert [sorted("".join(groups)) for groups in solutions] == [sorted(WIDE_ALPHABET)] * 4
    assert len({tuple(groups) for groups in solutions}) == 4


@pytest.mark.parametrize("engine", ENGINES)
def test_64_letters_in_words_of_mixed_length_match_the_reference(db, engine):
    words = [WIDE_ALPHABET[i:j] for i, j in combinations([0, 5, 9, 20, 33, 40, 58, 64], 2)]
    assert solve(db, engine, create_problem(db, words, "64:4"))[1] == reference.find_letter_sets(
        words, "64:4"
    )


def test_the_kernel_resumes_and_copies_completions_across_cells(db, monkeypatch):
    problem = create_problem(db, [*reference.generate_words(300, 2, LATIN[:20])[::3], "ab"], "10x2")
    expected = solve(db, "disk", problem)
    monkeypatch.setattr(memory, "_FIRST_BATCH_STEPS", 5)
    monkeypatch.setattr(memory, "_BATCH_STEPS", 50)
    monkeypatch.setattr(memory, "_INITIAL_OUTPUT_CAPACITY", 1)
    assert expected[0].letter_sets > 100
    assert solve(db, "memory", problem, thread_count=2) == expected


@pytest.mark.parametrize("engine", ENGINES)
def test_sets_over_max_sets_are_counted_but_not_read_sorted_column(db, engine):
    words = reference.generate_words(60, 3)
    count = len(reference.find_letter_sets(words, "3x3"))
    problem = create_problem(db, words, "3x3")
    assert len(solve(db, engine, problem, thread_count=2, max_sets=count)[1]) == count
    for max_sets in (count - 1, 10):
        counts, solutions = solve(db, engine, problem, thread_count=2, max_sets=max_sets)
        assert (counts.letter_sets, solutions) == (count, [])


@pytest.mark.parametrize("engine", ENGINES)
def test_the_word_set_count_can_exceed_64_bits(db, engine):
    words = [
        "".join(letters)
        for i in range(0, 64, 4)
        for letters in permutations(WIDE_ALPHABET[i : i + 4])
    ]
    assert solve(db, engine, create_problem(db, words, "16x4"))[0] == (1, 24**16)


def test_a_partition_that_runs_out_of_memory_is_split(db, monkeypatch):
    problem = create_problem(db, reference.generate_words(40, 3), "3x3")
    expected, run = solve(db, "disk", problem), db.run

    def fail_on_large_partitions(name, variables=None, /, **values):
        if (variables or {}).get("partition_count", 4) < 4:
            raise duckdb.OutOfMemoryException("too large")
        return run(name, variables, **values)

    monkeypatch.setattr(db, "run", fail_on_large_partitions)
    assert solve(db, "disk", problem) == expected


EXPECTED_COUNTS = {
    "words_alpha.txt.gz": [("5x5", 538, 831), ("4x6", 5, 5), ("3x7", 1_593, 1_877), ("2x10", 1, 1)],
    "enable1.txt.gz": [
        ("5x5", 0, 0),
        ("26:3", 1_251, 1_656),
        ("26:4", 2, 2),
        ("25:4", 2_418, 3_177),
    ],
    "sgb-words.txt": [("4x5", 1_155_874, 1_781_411)],
}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if "enable1" in name else ())
        for name in EXPECTED_COUNTS
    ],
)
def test_reference_lists_have_their_known_counts(reference_dataset, engine, name):
    dataset, expected = reference_dataset(name), EXPECTED_COUNTS[name]
    limit = "32MB" if name == "sgb-words.txt" else "64MB"
    run_stage(
        dataset, "sets", shape=[shape for shape, *_ in expected], engine=engine, memory_limit=limit
    )
    assert run_query(dataset, "select shape, letter_sets, word_sets from shapes") == expected
    rows = dict(run_query(dataset, "select shape, count(*) from shape_sets group by all"))
    assert rows == {shape: word_sets for shape, _, word_sets in expected if word_sets}
    counts = "select (select count(*) from letter_sets), (select count(*) from word_sets)"
    assert run_query(dataset, counts) == [expected[0][1:]]
    assert read_settings(dataset)["word_sets"] == str(expected[0][2])


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.slow
def test_large_shapes_have_their_known_counts(reference_dataset, engine, tmp_path):
    with open_dataset(reference_dataset("words_alpha.txt.gz")) as db:
        context = SearchContext(engine, db, Reporter(), 2, 10**9, tmp_path)
        for shape, counts in {
            "4x5": (26_133_319, 56_692_666),
            "6x4": (41_658_816, 111_898_839),
            "26:4": (53_685, 78_772),
        }.items():
            assert (
                dispatch.count_sets(context, load_problem(db, Shape.parse(shape), "all", LATIN))
                == counts
            )


def test_dropping_words_with_two_vowels_would_lose_most_sets(reference_dataset):
    dataset = reference_dataset("words_alpha.txt.gz")
    run_stage(dataset, "sets")
    sets = read_sorted_column(dataset, "groups", "letter_sets")
    assert (
        sum(all(len(set(letters) & set("aeiou")) < 2 for letters in groups) for groups in sets)
        == 33
    )
