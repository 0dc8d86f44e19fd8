"""A game is files under its own name, and one entry in games/registry.py."""

import json
import os
import shutil
import subprocess

from tests.support import COMMAND, ROOT, write_list

GAME_FILES = {
    "pipeline/wordlore/games/toy/__init__.py": "",
    "pipeline/wordlore/games/toy/stage.py": """
from dataclasses import dataclass

from wordlore.tasks.diff_spec import DiffCategory, DiffSpec
from wordlore.core.options import declare_option
from wordlore.tasks.stage import Stage
from wordlore.tasks.task import Task
from wordlore.lexicon.stage import WORDS

@dataclass(frozen=True)
class ToyOptions:
    shortest: int = declare_option(3, "The minimum length of a palindrome.")

def find_palindromes(context, options):
    context.db.run("toy/palindromes", shortest=options.shortest)

TOY = Stage(
    "toy",
    ToyOptions,
    tasks=(Task("toy", find_palindromes, (WORDS,), public_relations=("palindromes",)),),
    format_summary=lambda db: [f"Toy: {len(db.fetch_rows('site/toy'))} palindromes."],
    diff_spec=DiffSpec((DiffCategory("palindrome", "Palindromes"),)),
)
""",
    "pipeline/wordlore/cli/toy.py": """
import typer

from wordlore.cli.building import add_stage_command
from wordlore.games.toy.stage import TOY

app = typer.Typer()
add_stage_command(app, TOY, "Find palindromes.", "")
""",
    "pipeline/wordlore/site/games/toy.py": """
from wordlore.site.game_hooks import GameHooks

HOOKS = GameHooks()
""",
    "sql/toy/palindromes.sql": """
create table palindromes as
select word from words where word = reverse(word) and length >= getvariable('shortest');
comment on table palindromes is 'Words that read the same backwards.';
comment on column palindromes.word is 'The word.';
""",
    "sql/toy/diff.sql": """
-- name: palindrome
create temp table items as select word as item from palindromes;
""",
    "sql/site/toy.sql": "from palindromes order by word;",
    "site/pages/toy/nav.yml": "Toy: toy/index.md",
    "site/pages/toy/index.md.jinja": "# Toy\n\nFound: {{ fetch_rows('toy') | join(' ', 'word') }}.",
    "site/pages/toy/game.jinja": """
{% set title, subjects, labels = "Toy", {"palindrome": "Mirrored words"}, {} %}
{% macro card() %}
[Read them backwards](toy/index.md)
{% endmacro %}
""",
}


def test_a_registered_game_appears_in_every_command_and_the_site(tmp_path):
    tree = tmp_path / "tree"
    for directory in ("pipeline", "sql", "site", "data/raw"):
        shutil.copytree(ROOT / directory, tree / directory)
    for name, text in GAME_FILES.items():
        (tree / name).parent.mkdir(exist_ok=True)
        (tree / name).write_text(text)
    registry = tree / "pipeline/wordlore/games/registry.py"
    registry_text = registry.read_text().replace("JOTTO)", "JOTTO, TOY)")
    registry.write_text(f"from wordlore.games.toy.stage import TOY\n{registry_text}")
    table = tree / "pipeline/wordlore/cli/command_table.py"
    row = '"Build one stage": (CommandEntry("toy", "toy", "Find palindromes."),'
    table.write_text(table.read_text().replace('"Build one stage": (', row))

    def run_wordlore(*arguments):
        env = os.environ | {"PYTHONPATH": str(tree / "pipeline")}
        result = subprocess.run(
            [*COMMAND, *arguments], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    write_list(tmp_path / "words.txt", ["noon", "moon", "eye", "deed"])
    assert "Toy: 3 palindromes." in run_wordlore(
        "build", "words.txt", "--no-site", "--dataset", "old"
    )
    shutil.copytree(tmp_path / "old", tmp_path / "data/build")
    assert "Toy: 2 palindromes." in run_wordlore("build", "--shortest", "4", "--since", "old")

    assert "Toy: 2 palindromes." in run_wordlore("toy")

    status = json.loads(run_wordlore("status", "--format", "json"))
    assert status["options"] == {"shortest": 4}
    assert "toy" in [stage["name"] for stage in status["stages"] if stage["is_current"]]
    changes = run_wordlore("diff", "old")
    assert "Palindromes: 0 gained, 1 lost.\n  lost: eye" in changes
    assert "--shortest of the toy stage changed from 3 to 4" in changes
    run_wordlore("export", "out", "--format", "csv", "--table", "palindromes")
    assert (tmp_path / "out/palindromes.csv").read_text().split()[1:] == ["deed", "noon"]

    site = tmp_path / "data/build/site"
    assert "Found: deed noon." in (site / "toy/index.html").read_text()
    assert "Read them backwards" in (site / "index.html").read_text()
    assert 'href="../toy/"' in (site / "ghost/index.html").read_text()
    assert "Mirrored words" in (site / "changes/index.html").read_text()
    assert "Words that read the same backwards." in (site / "data/index.html").read_text()
