"""Jotto: find a secret word from counts of shared letters."""
