"""Read-only operations: ad hoc searches, word lookup, diffs and summaries."""
