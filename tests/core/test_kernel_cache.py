"""The kernel cache is keyed on every source file of a game package."""

import pytest

from wordlore.core import kernel_cache


def get_cache_name(package, changed_file):
    for name in ("stage.py", "solver/kernel.py", "solver/simd.py", "play/hints.py"):
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text("value = 2" if name == changed_file else "value = 1")
    source_directory = kernel_cache.find_source_directory(package / "solver/kernel.py")
    return kernel_cache.list_cache_directories(source_directory, None)[0].name


@pytest.mark.parametrize("changed_file", ["stage.py", "solver/simd.py", "play/hints.py"])
def test_edit_in_any_subpackage_changes_the_cache_key(tmp_path, changed_file):
    original_name = get_cache_name(tmp_path / "original", None)
    assert get_cache_name(tmp_path / "copy", None) == original_name
    assert get_cache_name(tmp_path / "edited", changed_file) != original_name
