"""Each detection rule matches its own example, and docs/detection.md lists the current rules."""

import html
import re

import pytest

from tests.lexicon.support import RecordingReporter, run_ingest
from tests.support import ROOT
from wordlore.core.errors import WordloreError
from wordlore.core.options import InputFile
from wordlore.lexicon.detection import (
    delimiter,
    header,
    layout,
    measure,
    nesting,
    titles,
    word_column,
)
from wordlore.lexicon.ingest.sources import read_sources
from wordlore.lexicon.options import IngestOptions

MANUAL = ROOT / "docs/detection.md"
DECISIONS = {
    "titles": titles.TITLES,
    "layout": layout.LAYOUT,
    "headword": layout.HEADWORD_END,
    "delimiter": delimiter.DELIMITER,
    "header": header.HEADER,
    "column": word_column.WORD_COLUMN,
    "numbers": measure.MEASURE,
    "object": nesting.OBJECT,
    "array": nesting.ARRAY,
}
RULES = [rule for decision in DECISIONS.values() for rule in decision.rules]
#: The entries of an example are exactly those of these words that it contains.
WORDS = "brick|crane|ghost|slate|plank|zebra|lemon|ice cream|ox"


def expand_example(rule):
    text, has_more, _ = rule.example.partition("…")
    if has_more:  # Repeat the numbers with other words.
        text += "".join(letter + line for letter in "abcdefghij" for line in text.splitlines(True))
    return text


def read_example(rule):
    options = dict(rule.example_options)
    role, file = options.pop("role", "words"), InputFile("x", expand_example(rule).encode())
    ((_, parsed_file),) = read_sources((file,), IngestOptions(**options), role, RecordingReporter())
    return parsed_file


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.explanation[:50])
def test_rule_matches_its_example(rule):
    assert rule.example.removesuffix("\n…").count("\n") < 3
    if rule.explanation.startswith("The layout is ambiguous"):
        with pytest.raises(WordloreError, match=re.escape(rule.explanation)):
            read_example(rule)
        return
    parsed_file = read_example(rule)
    assert rule.explanation in parsed_file.explanations
    words = {text.lower() for line, text, _, reason in parsed_file.entries if not reason}
    assert words == set(re.findall(rf"\b[a-j]?(?:{WORDS})\b", expand_example(rule).lower()))


def test_ingest_prints_the_rule_explanations(tmp_path):
    output = run_ingest(tmp_path, "w,c\nbrick,90\ncrane,2")
    assert "\n  Detected a header: the text row directly above the first numbers.\n" in output


def render_rule_table(decision):
    def render_code(text):
        return f"<code>{html.escape(text, quote=False)}</code>" if text else ""

    rows = ["| Rule | Example |", "|---|---|"]
    for rule in decision.rules:
        example = "<br>".join(map(render_code, rule.example.split("\n")))
        options = (
            f"--{value}" if name == "role" else f"--{name} {value}"
            for name, value in rule.example_options.items()
        )
        option_text = "".join(f"<br>with `{flag}`" for flag in options)
        rows.append(f"| {rule.explanation.replace('*', '&ast;')} | {example}{option_text} |")
    return "\n".join(rows) + "\n"


def render_manual():
    """Return docs/detection.md with the table below each marker regenerated."""
    table_pattern = r"(<!-- rules: (\w+) -->\n\n)(?:\|.*\n)*"
    return re.sub(
        table_pattern,
        lambda match: match[1] + render_rule_table(DECISIONS[match[2]]),
        MANUAL.read_text("utf-8"),
    )


def test_manual_lists_every_rule():
    text = MANUAL.read_text("utf-8")
    assert re.findall(r"<!-- rules: (\w+)", text) == list(DECISIONS)
    assert text == render_manual(), "Run: python -m tests.lexicon.detection.test_rules"


if __name__ == "__main__":
    MANUAL.write_text(render_manual(), "utf-8")
