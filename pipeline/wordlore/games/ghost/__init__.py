"""Ghost: players add letters in turn, and whoever completes a word loses."""
