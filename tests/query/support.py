from tests.support import create_dataset, run_stage
from wordlore.builder.stages import STAGES
from wordlore.core.reporting import Reporter
from wordlore.query.script import run_script
from wordlore.query.session import open_session
from wordlore.tasks.stage import RunSettings

WORDS = [
    *("fjord", "gucks", "nymph", "vibex", "waltz", "least", "slate", "stale", "steal", "tales"),
    *("crane", "nacre", "drawer", "reward", "stop", "pots", "ghost", "ghoul", "ghat", "quick"),
    *("brown", "jumpy", "vexed", "glass", "sissy", "mound", "thick", "ant", "tan", "and"),
]
FORMULAS = ["=1+1", "+2+2", "-3+3", "@sum(4)"]


def solve_games(directory, words, *, games=("ghost", "sets"), set_size=2, **normalise_options):
    """Create a dataset of `words` in `directory`, run the stages `games`, and return its path."""
    dataset = create_dataset(directory, words, **normalise_options)
    for game in games:
        run_stage(dataset, game, **({"words": set_size} if game == "sets" else {}))
    return dataset


def run_sql(dataset, script, format="csv", **options):
    """Return what `wordlore sql` prints for `script`, without starting a process."""
    with open_session(RunSettings(dataset, Reporter()), "query") as db:
        batches = run_script(db, script, format, STAGES, **options)
        return "".join(f"{line}\n" for batch in batches for line in batch)
