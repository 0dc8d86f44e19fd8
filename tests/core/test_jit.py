"""The kernel cache never loads stale code, and a corrupt cache is not an error."""

import os
import subprocess
import sys

import pytest

KERNEL = """
from inlined_module import number
from wordlore.core.jit import compile_kernel

@compile_kernel
def get_number():
    return number()
"""
CALL = """
from kernel_module import get_number
print(get_number(), len(get_number.compiled.stats.cache_hits))
"""
INLINED_MODULE = "from wordlore.core.jit import compile_inline\nnumber = compile_inline(lambda: {})"


FULL_DISK = """
import os
replace = os.replace

def replace_all_but_machine_code(source, target):
    if target.endswith(".nbc"):
        raise OSError("No space left on device")
    replace(source, target)

os.replace = replace_all_but_machine_code
"""
HOST = """
import numba, os, kernel_module

@numba.njit(cache=True)
def host_kernel():
    return 3

print(host_kernel(), os.path.basename(host_kernel.stats.cache_path))
"""

CONCURRENT_IMPORTS = """
import numba, time
from concurrent.futures import ThreadPoolExecutor
from wordlore.core.jit import compile_kernel
from kernel_module import get_number

njit = numba.njit
numba.njit = lambda **options: time.sleep(0.05) or njit(**options)
with ThreadPoolExecutor(4) as pool:
    kernels = [get_number, *pool.map(compile_kernel, [get_number.compiled.py_func] * 4)]
print(len({kernel.compiled.stats.cache_path for kernel in kernels}), repr(numba.config.CACHE_DIR))
"""


@pytest.fixture
def run_script(tmp_path, tmp_path_factory):
    main = tmp_path_factory.mktemp("program") / "main.py"
    (tmp_path / "kernel_module.py").write_text(KERNEL)

    def run_script(script, number=1):
        (tmp_path / "inlined_module.py").write_text(INLINED_MODULE.format(number))
        main.write_text(script)
        env = os.environ | {
            "PYTHONPATH": tmp_path,
            "NUMBA_CACHE_DIR": "",
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        command = [sys.executable, main]
        result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=env)
        return result.stdout.split() or result.stderr

    return run_script


def test_changed_inlined_function_or_truncated_index_recompiles(run_script, tmp_path):
    assert [run_script(CALL), run_script(CALL), run_script(CALL, 2)] == [
        ["1", "0"],
        ["1", "1"],
        ["2", "0"],
    ]
    for index in tmp_path.glob("__pycache__/**/*.nbi"):
        index.write_bytes(index.read_bytes()[:40])
    assert run_script(CALL, 2) == ["2", "0"]


def test_failed_cache_write_leaves_no_stale_code(run_script, tmp_path):
    assert run_script(CALL) == ["1", "0"]
    (tmp_path / "kernel_module.py").write_text(
        KERNEL.replace("return number()", "return number() + 1")
    )
    assert "No space left" in run_script(FULL_DISK + CALL)
    assert run_script(CALL) == ["2", "0"]


def test_host_program_keeps_its_numba_cache_directory(run_script):
    assert run_script(HOST) == ["3", "__pycache__"]


def test_kernels_that_are_defined_concurrently_share_one_cache_directory(run_script):
    assert run_script(CONCURRENT_IMPORTS) == ["1", "''"]
