"""`wordlore ingest`, `normalise`, `definitions` and `fair`."""

import typer

from wordlore.cli.building import add_stage_command
from wordlore.cli.help import format_examples
from wordlore.lexicon.definitions.stage import DEFINITIONS
from wordlore.lexicon.fair.stage import FAIR
from wordlore.lexicon.stage import INGEST, NORMALISE

app = typer.Typer()

add_stage_command(
    app,
    INGEST,
    "Read word lists into the dataset.\n\n"
    "Each file's format, encoding and columns are detected from its content, unless options set "
    "them. Without FILE, it rereads the dataset's list, or else the default list.",
    format_examples(
        "ingest words.txt more-words.xlsx",
        "ingest glossary.csv --column french",
        "ingest fr_FR.dic --forms base --frequencies wordfreq",
        "ingest keyboard.combined --pattern '^ word=([^,]+)'",
    ),
)
add_stage_command(
    app,
    NORMALISE,
    "Normalise the ingested entries into words.\n\n"
    "Case and accents are folded as in the language's word games. Each rejected entry is stored "
    "in the table `rejects`, with the reason.",
    format_examples(
        "normalise --language de",
        "normalise --alphabet a-zæøå",
        "normalise --capitalised keep --exclude banned.txt",
        "normalise --add club.txt --exclude-pattern 's$'",
    ),
    aliases=["normalize"],
)
add_stage_command(
    app,
    DEFINITIONS,
    "Load definitions from WordNet, a glossary or a Wiktionary extract.",
    format_examples("definitions --definitions wordnet", "definitions --definitions club.csv"),
)
add_stage_command(
    app,
    FAIR,
    "Find the fair words: the base forms that are neither offensive nor names.",
    format_examples("fair", "fair --never-secret obscure.txt"),
)
