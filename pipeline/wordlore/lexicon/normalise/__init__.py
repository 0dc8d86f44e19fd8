"""The normalise stage: turn entries into candidates, then apply bans to create `words`."""
