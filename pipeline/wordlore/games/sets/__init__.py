"""Sets of words in which no letter occurs twice."""
