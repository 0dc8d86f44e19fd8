"""Play Ghost on a game tree: sessions, hints, games, computer levels and matches."""
