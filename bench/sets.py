"""Benchmark the sets engines against the record holder, a C baseline and the classic method."""

import gzip
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import numpy as np

import wordlore
from bench.harness import WORDLORE, Bench, Measurement, measure, print_table
from bench.sets_classic import build_letter_masks
from bench.sets_plot import save_plot
from wordlore.games.sets.engines.index import build_index
from wordlore.games.sets.engines.memory import run_search
from wordlore.games.sets.engines.solutions import RowLayout
from wordlore.games.sets.shape import Shape

ALPHA, SGB = "words_alpha.txt.gz", "sgb-words.txt"
_CLASSIC_WORD_COUNT = 1_000
_ROUND_COUNT = 41

Points = dict[str, Measurement]


def run(bench: Bench) -> None:
    list_path = bench.directory / "words_alpha.txt"
    list_path.write_bytes(gzip.decompress((bench.lists / ALPHA).read_bytes()))
    peer = _find_record_holder(bench, list_path)
    _benchmark_solver(bench, list_path, peer)
    five, four = (
        _benchmark_five_words(bench, list_path, peer),
        _benchmark_four_words(bench, list_path),
    )
    _benchmark_classic(bench, list_path)
    _benchmark_samples(bench)
    if bench.earlier:
        _compare_with_earlier(bench, bench.earlier)
    if bench.plot:
        panels = {"Five words of five letters: 538 sets": five, "Four words: 26 million sets": four}
        save_plot(bench.plot, panels)


def _find_record_holder(bench: Bench, list_path: Path) -> Path | None:
    """Return the record holder's executable that runs on this CPU, or None.

    `525` needs AVX-512. Its author's `v25` is the same search for AVX2.
    """
    if not bench.record_holder:
        print("\nNo --record-holder was given, so the 5 × 5 solver has no peer.")
        return None
    for program in (bench.record_holder, bench.record_holder.with_name("v25")):
        if program.exists():
            probe = subprocess.run(
                [program, "-f", list_path], cwd=bench.directory, capture_output=True
            )
            if not probe.returncode:
                print(f"\nThe peer is `{program.name}`, the best build that runs here.")
                return program
            print(f"\n`{program.name}` does not run here: {probe.stderr.decode().strip()}.")
    return None


def _benchmark_solver(bench: Bench, list_path: Path, peer: Path | None) -> None:
    """Time index construction and search only, alternating between Wordlore and `peer`."""
    masks = build_letter_masks(list_path.read_text(encoding="utf-8").split(), 5)
    ones, layout = np.ones_like(masks), RowLayout(5, len(masks).bit_length())

    def time_wordlore(threads: int) -> float:
        start = time.perf_counter()
        totals, _ = run_search(
            build_index(masks, ones, Shape.create_uniform(5, 5)),
            layout,
            threads,
            10**6,
            lambda _: None,
        )
        _check_count(totals.letter_sets, 538)
        return time.perf_counter() - start

    def time_peer(threads: int) -> float:
        command = [str(peer), "-v", "-t", str(threads), "-f", str(list_path)]
        report = subprocess.check_output(command, cwd=bench.directory, text=True)
        figures = dict(re.findall(r"(\w[\w ]*?) *= *([\d.]+)", report))
        _check_count(int(figures["NUM SOLUTIONS"]), 538)
        return float(figures["Frequency Set Build"]) + float(figures["Main Algorithm"])

    rows = []
    for threads in (1, 2):
        time_wordlore(threads)
        rounds = [
            (time_wordlore(threads), time_peer(threads) if peer else 0) for _ in range(_ROUND_COUNT)
        ]
        # Brief contention for a core skews the median, so report the minimum too.
        for label, statistic in (("best", min), ("median", statistics.median)):
            wordlore_ms, peer_ms = (1000 * statistic(times) for times in zip(*rounds, strict=True))
            peer_cells = [f"{peer_ms:.2f}", f"{peer_ms / wordlore_ms:.2f}×"] if peer else ["", ""]
            target = "2.25×" if threads == 1 else "2×"
            rows.append([threads, label, f"{wordlore_ms:.2f}", *peer_cells, target])
    name = peer.name if peer else "peer"
    header = ["Threads", f"Of {_ROUND_COUNT}", "memory (ms)", f"{name} (ms)", "Speed", "Target"]
    print_table("Sets, 5 × 5: from letter masks to solutions, compiled code warm", header, rows)


def _benchmark_five_words(bench: Bench, list_path: Path, peer: Path | None) -> Points:
    environment = os.environ | {"NUMBA_CACHE_DIR": str(bench.directory / "numba")}
    first = _measure_sets(bench, ALPHA, 538, "--engine", "memory", env=environment)
    points = {
        "memory engine": _measure_sets(
            bench, ALPHA, 538, "--engine", "memory", env=environment, runs=3
        ),
        "disk engine, 32MB": _measure_sets(bench, ALPHA, 538, "--memory-limit", "32MB", runs=3),
    }
    if peer:
        points[peer.name] = measure(peer, "-f", list_path, cwd=bench.directory, runs=3)
    if bench.baseline:
        points["baseline"] = measure(bench.baseline, list_path, 5, 5, runs=3)
    targets = {"disk engine, 32MB": "under 100 MB"}
    rows = [
        [name, f"{point.seconds:.3f}", f"{point.megabytes:.0f}", targets.get(name, "")]
        for name, point in {"memory engine, first run (compiles)": first, **points}.items()
    ]
    print_table("Sets, 5 × 5: whole process", ["Program", "Seconds", "Peak MB", "Target"], rows)
    print(f"\nCompiling adds {first.seconds - points['memory engine'].seconds:.1f} s, once.")
    print("Peak memory has a floor of about 10 MB, the size of the measuring process.")
    return points


def _benchmark_four_words(bench: Bench, list_path: Path) -> Points:
    count, memory_flags = 26_133_319, ("--words", 4, "--engine", "memory")
    points = {"memory engine": _measure_sets(bench, ALPHA, count, *memory_flags, runs=3)}
    one_thread = _measure_sets(bench, ALPHA, count, *memory_flags, "--threads", 1)
    low_memory_runs = [
        _measure_low_memory(bench, SGB, 4, 5, 1_155_874),
        _measure_low_memory(bench, ALPHA, 4, 5, count),
        _measure_low_memory(bench, ALPHA, 6, 4, 41_658_816),
    ]
    points["disk engine, 64MB"] = low_memory_runs[1][0]
    if bench.baseline:
        points["baseline"] = measure(bench.baseline, list_path, 4, 5)
        _check_count(int(points["baseline"].output.split()[0]), count)
    else:
        print("\nNo --baseline was given, so the 4 × 5 runs have no peer.")
    targets = {"memory engine": "4×", "disk engine, 64MB": "1×, under 150 MB"}
    rows = [
        [
            name,
            f"{point.seconds:.2f}",
            f"{point.megabytes:.0f}",
            f"{points['baseline'].seconds / point.seconds:.1f}×" if bench.baseline else "",
            targets.get(name, ""),
        ]
        for name, point in {"memory engine, one thread": one_thread, **points}.items()
    ]
    title = "Sets, 4 × 5: whole process, every row stored (the baseline counts, on one thread)"
    print_table(title, ["Program", "Seconds", "Peak MB", "Speed", "Target"], rows)
    header = ["Puzzle", "Rows", "Seconds", "Peak MB", "Peak disk MB", "Dataset MB"]
    print_table(
        "Sets: the disk engine with --memory-limit 64MB", header, [r for _, r in low_memory_runs]
    )
    return points


def _compare_with_earlier(bench: Bench, earlier: Path) -> None:
    """Time the same commands with this release and `earlier`, alternating, on separate datasets."""
    releases = {"now": WORDLORE, "earlier": (str(earlier),)}
    for name, command in releases.items():
        measure(*command, "ingest", bench.lists / ALPHA, "--dataset", bench.directory / name)
        measure(*command, "normalise", "--dataset", bench.directory / name)
    rows = []
    for flags, runs in (
        ("--words 5", 7),
        ("--words 4 --engine memory", 5),
        ("--words 4 --memory-limit 64MB", 1),
        ("--words 4 --memory-limit 32MB", 1),
    ):
        results: dict[str, list[Measurement]] = {name: [] for name in releases}
        for _, (name, command) in product(range(runs), releases.items()):
            shutil.rmtree(bench.directory / "run", ignore_errors=True)
            copy = shutil.copytree(bench.directory / name, bench.directory / "run")
            results[name].append(measure(*command, "sets", *flags.split(), "--dataset", copy))
        now, before = (sorted(r, key=lambda m: m.seconds)[runs // 2] for r in results.values())
        figures = (f"{m.seconds:.2f} s, {m.megabytes:.0f} MB" for m in (now, before))
        rows.append([f"`sets {flags}`", *figures, f"{before.seconds / now.seconds:.2f}×"])
    print_table(
        "Sets, compared with an earlier release", ["Command", "Now", "Earlier", "Speed"], rows
    )


def _measure_low_memory(
    bench: Bench, name: str, words: int, length: int, count: int
) -> tuple[Measurement, list[str]]:
    """Return a 64MB disk engine run's measurement, and a table row with its peak disk use."""
    flags = ("--words", words, "--length", length, "--memory-limit", "64MB")
    directory, peak = bench.directory / "run", 0
    bench.get_dataset(name)
    shutil.rmtree(directory, ignore_errors=True)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(_measure_sets, bench, name, count, *flags)
        while not running.done():
            peak = max(peak, _get_directory_size(directory))
            time.sleep(0.05)
    point = running.result()
    sizes = (point.megabytes, peak / 1e6, _get_directory_size(directory) / 1e6)
    puzzle = f"{name.split('.')[0]}, {words} × {length}"
    return point, [puzzle, f"{count:,}", f"{point.seconds:.1f}", *(f"{n:.0f}" for n in sizes)]


def _benchmark_classic(bench: Bench, list_path: Path) -> None:
    """Compare with the classic method on every nth word of words_alpha, plus five known sets."""
    _measure_sets(bench, ALPHA, 538)
    with wordlore.connect(bench.directory / "run") as connection:
        seeds = connection.execute("select words from word_sets limit 5").fetchall()
    eligible = [
        word
        for word in list_path.read_text(encoding="utf-8").split()
        if len(word) == 5 == len(set(word))
    ]
    words = {
        *eligible[:: len(eligible) // _CLASSIC_WORD_COUNT],
        *(word for (seed,) in seeds for word in seed),
    }
    small = bench.directory / "small.txt"
    small.write_text("\n".join(sorted(words)), encoding="utf-8")
    classic = measure(sys.executable, Path(__file__).with_name("sets_classic.py"), small)
    points = {"classic, in NumPy": classic}
    for engine in ("disk", "memory"):
        points[f"{engine} engine"] = _measure_sets(
            bench, small, int(classic.output), "--engine", engine
        )
    rows = [[name, f"{p.seconds:.2f}", f"{p.megabytes:.0f}"] for name, p in points.items()]
    title = f"Sets, 5 × 5 on {len(words):,} words ({int(classic.output)} sets): whole process"
    print_table(title, ["Method", "Seconds", "Peak MB"], rows)


def _benchmark_samples(bench: Bench) -> None:
    """Time storing, reading and publishing a sample of shapes that exceed `--max-sets`."""
    rng, wide_alphabet = (
        random.Random(0),
        ascii_lowercase + "бгджзилпфцчшщыэюяαβγδεζηθικλμνξπρτυφχψ",
    )
    pairs = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
    puzzles = {
        "26 letters and 676 pairs": (pairs, "13x2"),
        "300 random words in 64 letters": (
            ["".join(rng.sample(wide_alphabet, 5)) for _ in range(300)],
            "5x5",
        ),
    }
    rows = []
    for name, (words, shape) in puzzles.items():
        file, dataset = bench.directory / f"{shape}.txt", ("--dataset", bench.directory / shape)
        file.write_text("\n".join(words), encoding="utf-8")
        flags = ("--alphabet", "".join(sorted({*"".join(words)})), "--words", 1, "--no-site")
        measure(*WORDLORE, "build", file, *flags, *dataset)
        commands = (["sets", "--shape", shape], ["sql", "from word_sets limit 1"], ["site"])
        seconds = [f"{measure(*WORDLORE, *args, *dataset).seconds:.1f}" for args in commands]
        with wordlore.connect(bench.directory / shape) as connection:
            [counts] = connection.execute(
                "select letter_sets, word_sets, estimate from shapes"
            ).fetchall()
        rows.append([f"{name}, {shape}", *(f"{n or 0:,.0f}" for n in counts), *seconds])
    header = [
        "Puzzle",
        "Letter sets",
        "Word sets",
        "Estimate",
        "`sets`, s",
        "A row, s",
        "`site`, s",
    ]
    print_table("Sets: samples", header, rows)


def _measure_sets(
    bench: Bench,
    source: str | Path,
    count: int,
    *flags: object,
    runs: int = 1,
    env: dict[str, str] | None = None,
) -> Measurement:
    """Return the median run of `wordlore sets`, and check that it stored `count` rows."""
    directory, results = bench.directory / "run", []
    for _ in range(runs):
        shutil.rmtree(directory, ignore_errors=True)
        if isinstance(source, Path):
            measure(*WORDLORE, "ingest", source, "--dataset", directory)
            measure(*WORDLORE, "normalise", "--dataset", directory)
        else:
            shutil.copytree(bench.get_dataset(source), directory)
        results.append(measure(*WORDLORE, "sets", "--dataset", directory, *flags, env=env))
    with wordlore.connect(directory) as connection:
        _check_count(connection.execute("select count(*) from letter_sets").fetchall()[0][0], count)
    return sorted(results, key=lambda result: result.seconds)[runs // 2]


def _get_directory_size(directory: Path) -> int:
    total = 0
    for parent, _, names in os.walk(directory):
        for name in names:
            with suppress(FileNotFoundError):
                total += Path(parent, name).stat().st_size
    return total


def _check_count(actual: int, expected: int) -> None:
    if actual != expected:
        raise SystemExit(f"Expected {expected:,} sets, but found {actual:,}.")
