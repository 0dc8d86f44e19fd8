"""Low-level types and LLVM intrinsics for the memory engine's kernels."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

#: Masks are signed, like all other integers in the kernels, so the 64th letter is the sign bit.
Int64Array = NDArray[np.int64]


def _define_fetch_and_increment(_typing: Any, counter: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = context.make_array(signature.args[0])(context, builder, args[0]).data
        return builder.atomic_rmw("add", pointer, context.get_constant(types.int64, 1), "monotonic")

    return types.int64(counter), generate


#: Atomically increment the first element of an array, and return its previous value.
fetch_and_increment = intrinsic(_define_fetch_and_increment)
#: Cast to unsigned. Numba omits its negative-index wraparound check for an unsigned index.
u64 = np.uint64
