"""The registry of stages, in topological order, and of their options."""

from wordlore.builder.options import BUILD_OPTION_SETS, CHECKS, LIMITS
from wordlore.core.options import Option
from wordlore.games.registry import TABLE_STAGES
from wordlore.site.stage import SITE
from wordlore.tasks.stage import AnyOptionSet, AnyStage

STAGES: tuple[AnyStage, ...] = (*TABLE_STAGES, SITE)


def get_stored_option_sets() -> tuple[AnyOptionSet, ...]:
    """Return the option sets that make up a `BuildConfig`."""
    return (*STAGES, LIMITS, CHECKS)


def get_all_options() -> dict[str, Option]:
    """Return every option of `build`, by its name in that command."""
    return {
        option.build_name: option
        for option_set in (*STAGES, *BUILD_OPTION_SETS)
        for option in option_set.declared_options
    }
