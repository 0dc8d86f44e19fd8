"""Solve Ghost, and expose the results as game trees."""
