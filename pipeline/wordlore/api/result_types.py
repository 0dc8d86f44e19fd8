"""The classes that the API functions return. `wordlore` imports this module lazily."""

from wordlore.builder.report import Report
from wordlore.builder.status import Status
from wordlore.games.ghost.play.hints import GhostHint
from wordlore.games.jotto.play.game import Hint as JottoHint
from wordlore.games.puzzles.queries import Puzzle
from wordlore.games.sets.query.find import FoundSets
from wordlore.query.diff.models import Diff
from wordlore.query.lookup import Lookup

__all__ = ["Diff", "FoundSets", "GhostHint", "JottoHint", "Lookup", "Puzzle", "Report", "Status"]
