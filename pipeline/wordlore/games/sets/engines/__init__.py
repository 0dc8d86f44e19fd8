"""The two search engines, which return the same sets: a join in DuckDB and a Numba kernel."""
