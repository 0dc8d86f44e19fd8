"""Numba intrinsics for SIMD vectors of `LANE_COUNT` bytes, or 64 floats, held in registers.

LLVM lowers them to the widest instructions that the processor has. Its auto-vectoriser, given the
equivalent loops, keeps the vectors in memory and takes several times as long to compile.

Each `_define_*` function returns an intrinsic's signature and code generator. Its docstring
describes the intrinsic.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from wordlore.games.jotto.solver.search_arrays import LANE_COUNT

_IR_BYTES = ir.VectorType(ir.IntType(8), LANE_COUNT)
_IR_INTEGERS = ir.VectorType(ir.IntType(32), LANE_COUNT)
#: A float vector has 64 lanes, so that the result of a comparison fits in a 64-bit mask.
_IR_FLOATS = ir.VectorType(ir.FloatType(), 64)
_IR_FLOAT_BITS = ir.VectorType(ir.IntType(32), 64)


class _VectorType(types.Type):  # type: ignore[misc]
    """The Numba type of the LLVM vector type `ir_type`."""

    def __init__(self, ir_type: Any) -> None:
        super().__init__(str(ir_type))
        self.ir_type = ir_type


register_model(_VectorType)(
    lambda manager, numba_type: models.PrimitiveModel(manager, numba_type, numba_type.ir_type)
)
_BYTE_VECTOR, _FLOAT_VECTOR = _VectorType(_IR_BYTES), _VectorType(_IR_FLOATS)


def _get_row_pointer(
    context: Any, builder: Any, array_type: Any, array: Any, row: Any, ir_type: Any
) -> Any:
    """Return a pointer to element `row` of `array`, reinterpreted as an array of `ir_type`."""
    data = context.make_array(array_type)(context, builder, array).data
    return builder.gep(builder.bitcast(data, ir_type.as_pointer()), [row])


def _broadcast(builder: Any, scalar: Any, ir_type: Any = _IR_BYTES) -> Any:
    """Return a vector of `ir_type` with `scalar`, truncated, in every lane."""
    truncate = builder.fptrunc if ir_type is _IR_FLOATS else builder.trunc
    int32 = ir.IntType(32)
    vector = builder.insert_element(ir_type(None), truncate(scalar, ir_type.element), int32(0))
    return builder.shuffle_vector(vector, vector, ir.VectorType(int32, ir_type.count)(None))


def _define_zero_bytes(_typing: Any) -> Any:
    """Return a byte vector of zeros."""
    return _BYTE_VECTOR(), lambda *_: _IR_BYTES(None)


def _define_add_row(_typing: Any, _vector: Any, matrix: Any, _row: Any) -> Any:
    """Return `vector + matrix[row]`, for a `matrix` of bytes."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        pointer = _get_row_pointer(context, builder, matrix, args[1], args[2], _IR_BYTES)
        return builder.add(args[0], builder.load(pointer, align=1))

    return _BYTE_VECTOR(_BYTE_VECTOR, matrix, types.int64), generate


def _define_subtract_row(_typing: Any, _vector: Any, matrix: Any, _row: Any) -> Any:
    """Return `vector - matrix[row]`, modulo 256, for a `matrix` of bytes."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        pointer = _get_row_pointer(context, builder, matrix, args[1], args[2], _IR_BYTES)
        return builder.sub(args[0], builder.load(pointer, align=1))

    return _BYTE_VECTOR(_BYTE_VECTOR, matrix, types.int64), generate


def _define_add_masked(_typing: Any, _vector: Any, _amount: Any, _keys: Any, _key: Any) -> Any:
    """Return `vector` with `amount` added to each lane in which `keys` equals `key`."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector, amount, keys, key = args
        mask = builder.icmp_unsigned("==", keys, _broadcast(builder, key))
        return builder.select(mask, builder.add(vector, _broadcast(builder, amount)), vector)

    return _BYTE_VECTOR(_BYTE_VECTOR, types.int64, _BYTE_VECTOR, types.int64), generate


def _define_accumulate_row(_typing: Any, _vector: Any, matrix: Any, _row: Any, _factor: Any) -> Any:
    """Set `matrix[row] = matrix[row] * factor + vector`, in int32. Return a vector of zeros."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        pointer = _get_row_pointer(context, builder, matrix, args[1], args[2], _IR_INTEGERS)
        factors = _broadcast(builder, args[3], _IR_INTEGERS)
        scaled = builder.mul(builder.load(pointer, align=4), factors)
        builder.store(builder.add(scaled, builder.zext(args[0], _IR_INTEGERS)), pointer, align=4)
        return _IR_BYTES(None)

    return _BYTE_VECTOR(_BYTE_VECTOR, matrix, types.int64, types.int64), generate


def _define_zero_floats(_typing: Any) -> Any:
    """Return a float vector of zeros."""
    return _FLOAT_VECTOR(), lambda *_: _IR_FLOATS(None)


def _define_add_n_log_n(_typing: Any, _vector: Any, matrix: Any, _row: Any, _bias: Any) -> Any:
    """Return `vector + n * (float_bits(n) - bias)`, an approximation of a multiple of n log n.

    `n` is group number `row` of 64 consecutive int32 values of `matrix`.
    """

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        pointer = _get_row_pointer(context, builder, matrix, args[1], args[2], _IR_FLOAT_BITS)
        weights = builder.sitofp(builder.load(pointer, align=4), _IR_FLOATS)
        biases = _broadcast(builder, args[3], _IR_FLOAT_BITS)
        logs = builder.sub(builder.bitcast(weights, _IR_FLOAT_BITS), biases)
        return builder.fadd(args[0], builder.fmul(weights, builder.sitofp(logs, _IR_FLOATS)))

    return _FLOAT_VECTOR(_FLOAT_VECTOR, matrix, types.int64, types.int64), generate


def _define_mask_less_than(_typing: Any, _vector: Any, _threshold: Any) -> Any:
    """Return a 64-bit mask in which bit i is set if `vector[i] < threshold`."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        mask = builder.fcmp_ordered("<", args[0], _broadcast(builder, args[1], _IR_FLOATS))
        return builder.bitcast(mask, ir.IntType(64))

    return types.int64(_FLOAT_VECTOR, types.float64), generate


zero_bytes = intrinsic(_define_zero_bytes)
add_row = intrinsic(_define_add_row)
subtract_row = intrinsic(_define_subtract_row)
add_masked = intrinsic(_define_add_masked)
accumulate_row = intrinsic(_define_accumulate_row)
zero_floats = intrinsic(_define_zero_floats)
add_n_log_n = intrinsic(_define_add_n_log_n)
mask_less_than = intrinsic(_define_mask_less_than)
