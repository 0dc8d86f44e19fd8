"""The options of the fair stage."""

from dataclasses import dataclass

from wordlore.core.options import Files, declare_option
from wordlore.lexicon.io.files import load_files


@dataclass(frozen=True)
class FairOptions:
    never_secret: Files = declare_option(
        (),
        "A file of words that may be guessed but are never a secret or a puzzle answer.",
        metavar="FILE",
        is_rule=False,
        is_published=False,
        load=load_files,
    )
