"""Compile kernels with Numba. Import this only from modules that are loaded lazily."""

import pickle
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import config, types
from numba.extending import intrinsic, typeof_impl

from wordlore.core.kernel_cache import find_source_directory, list_cache_directories

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels do not allocate, so Numba's reference counting (`_nrt`) is disabled. It causes contention
# between threads, and doubles the compile time.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

#: Concurrent tasks import their kernels at the same time.
_CONFIG_LOCK = threading.Lock()


class _Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        with _CONFIG_LOCK:
            self.compiled = _create_cached_dispatcher(function) or numba.njit(**_OPTIONS)(function)

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self.compiled(*arguments)
        except (EOFError, pickle.UnpicklingError):  # A crash truncated a cache file.
            shutil.rmtree(self.compiled.stats.cache_path, ignore_errors=True)
            return self.compiled(*arguments)


# Type a `_Kernel` as its dispatcher, so that one kernel can call another natively.
typeof_impl.register(_Kernel)(lambda kernel, _: numba.typeof(kernel.compiled))


def _create_cached_dispatcher(function: Callable[..., Any]) -> Any:
    """Return a dispatcher cached in the first writable cache directory, or None if none is.

    Numba's configuration is process-wide, so it is restored for the host program's kernels.
    """
    source_directory = find_source_directory(Path(function.__code__.co_filename))
    original_config = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    try:
        config.CACHE_LOCATOR_CLASSES = "UserProvidedCacheLocator"
        for cache_directory in list_cache_directories(source_directory, config.CACHE_DIR):
            config.CACHE_DIR = str(cache_directory / numba.__version__)
            with suppress(RuntimeError):
                return numba.njit(cache=True, **_OPTIONS)(function)
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = original_config


def compile_kernel(function: Function) -> Function:
    """Decorator: compile `function` on its first call, and cache it on disk if possible."""
    return cast(Function, _Kernel(function))


def compile_inline(function: Function) -> Function:
    """Decorator: inline `function` into the kernels that call it, with no call overhead."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    )


def _define_popcount(_typing: Any, _mask: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), generate


def _define_trailing_zeros(_typing: Any, _mask: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


def _optimise_for_size(_typing: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        builder.function.attributes.add("optsize")
        return context.get_dummy_value()

    return types.none(), generate


#: Disable loop unrolling in the calling function. An unrolled short loop has several
#: unpredictable exit branches, and takes longer to compile.
disable_loop_unrolling = intrinsic(_optimise_for_size)
#: Return the index of the lowest set bit.
count_trailing_zeros = intrinsic(_define_trailing_zeros)
#: Return the number of set bits.
popcount = intrinsic(_define_popcount)
