"""Compiling the kernels before a build needs them."""

from tests.games.jotto import reference
from wordlore.core import kernel_cache
from wordlore.core.reporting import Reporter
from wordlore.games.jotto.solver import blindfold_kernels, opening_kernels, search
from wordlore.games.jotto.solver.models import StrategyConstraints
from wordlore.games.jotto.solver.resources import SolverResources
from wordlore.games.jotto.solver.shortlist import fill_shortlist
from wordlore.games.jotto.solver.solve import OpeningSolver, precompile_kernels
from wordlore.games.jotto.solver.strategy import find_strategy


def test_precompilation_covers_every_signature_that_a_search_uses():
    precompile_kernels(Reporter())
    lexicon = reference.create_lexicon(reference.generate_words(400, 4, "abcdefghijklmn"))
    targets = lexicon.select_vocabulary("all")
    find_strategy(
        lexicon, StrategyConstraints(targets, opening=(0,)), 2, SolverResources(2), Reporter()
    )
    OpeningSolver(lexicon, targets, ["all"], effort=1, threads=1).solve(Reporter())
    kernels = (
        fill_shortlist,
        search.solve_node,
        search.write_subtree,
        opening_kernels.enumerate_series,
        opening_kernels.evaluate_series,
        opening_kernels.evaluate_extensions,
        opening_kernels.compute_screening_keys,
        blindfold_kernels.find_differences,
        blindfold_kernels.evaluate_guesses,
        blindfold_kernels.penalise,
    )
    assert [len(kernel.compiled.signatures) for kernel in kernels] == [1] * len(kernels)


def test_precompilation_subprocess_starts_only_until_the_cache_is_filled(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    for function, is_filled in [(int, False), (repr, True)]:  # int(reporter) raises.
        with kernel_cache.start_compiling("jotto", function) as child:
            child.result(Reporter())
        assert any(tmp_path.glob("*/filled")) == is_filled
    assert kernel_cache.start_compiling("jotto", precompile_kernels) is None
