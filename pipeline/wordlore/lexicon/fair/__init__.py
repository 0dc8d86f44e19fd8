"""The fair stage: base forms, and the words that are suitable as secrets and puzzle answers."""
