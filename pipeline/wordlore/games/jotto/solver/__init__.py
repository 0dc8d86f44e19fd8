"""The Jotto solver: the strategy search, the mixed strategy and the ranking of openings."""
