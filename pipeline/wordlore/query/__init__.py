"""Read results from a dataset: SQL queries, checks, exports, word lookups and diffs."""
