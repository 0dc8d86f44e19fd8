"""The games, in the order that `build` solves them. No other shared code names one."""

from wordlore.games.ghost.stage import GHOST
from wordlore.games.jotto.stage import JOTTO
from wordlore.games.puzzles.stage import PUZZLES
from wordlore.games.sets.stage import SETS
from wordlore.lexicon.definitions.stage import DEFINITIONS
from wordlore.lexicon.fair.stage import FAIR
from wordlore.lexicon.stage import INGEST, NORMALISE
from wordlore.tasks.stage import AnyStage

GAMES: tuple[AnyStage, ...] = (GHOST, SETS, JOTTO)
#: The stages that make the dataset's tables.
TABLE_STAGES: tuple[AnyStage, ...] = (INGEST, NORMALISE, DEFINITIONS, FAIR, *GAMES, PUZZLES)
