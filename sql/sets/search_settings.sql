-- Keep joins in their written order: the right (build) side is sized to fit in memory. Join filter
-- pushdown would allocate one bit for every possible mask.
set disabled_optimizers
= 'join_order,build_side_probe_side,join_filter_pushdown,compressed_materialization';

-- Row order does not matter, so rows need no buffering.
set preserve_insertion_order = false;

-- name: reset
reset disabled_optimizers;
reset preserve_insertion_order;
