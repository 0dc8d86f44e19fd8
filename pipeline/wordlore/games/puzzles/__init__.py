"""Puzzles with exactly one answer, and the calendar that assigns them to dates."""
