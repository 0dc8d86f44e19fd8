"""Jotto at play time: hints, the computer opponent, turns and the post-game review."""
