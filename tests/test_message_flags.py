"""Every flag that a message names is accepted by the command that prints the message.

`tests.support.run_cli` checks the actual output. This scans the source, for messages that no test
triggers.
"""

import ast

import pytest

from tests.support import FLAGS, ROOT, create_dataset, find_unknown_flags, run_cli, write_list

#: The commands that print each module's messages, by path prefix. The first match applies.
PRINTED_BY = {
    "cli/": list(FLAGS),
    "games/puzzles/queries.py": ["puzzle"],
    "project/pinning.py": ["puzzle"],
    "games/ghost/play/session.py": ["hint ghost"],
    "games/jotto/play/game.py": ["hint jotto"],
    "games/sets/query/filters.py": ["sets"],
    "games/sets/query/find.py": ["sets"],
    "query/errors.py": ["sql"],
    "query/output_file.py": ["sql"],
    "site/preview.py": ["serve"],
    "": ["build"],
}


def extract_messages(source):
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = {node for node in ast.walk(tree) if isinstance(node, ast.Constant)} - docstrings
    return [node.value for node in constants if isinstance(node.value, str) and " " in node.value]


def test_no_message_names_a_flag_that_its_command_lacks():
    assert find_unknown_flags(
        "Try a longer --length, or `wordlore sets --length 6`.", ["build"]
    ) == {"--length"}
    package, violations = ROOT / "pipeline/wordlore", []
    for path in package.rglob("*.py"):
        name = path.relative_to(package).as_posix()
        commands = next(names for prefix, names in PRINTED_BY.items() if name.startswith(prefix))
        violations += [
            (name, text)
            for text in extract_messages(path.read_text())
            if find_unknown_flags(text, commands)
        ]
    assert violations == []


@pytest.mark.parametrize("command", ["ingest", "normalise"])
def test_stage_command_refers_to_build_for_a_flag_of_another_stage(tmp_path, command):
    dataset = create_dataset(tmp_path, write_list(tmp_path / "words.txt", ["brick"]))
    stderr = run_cli(command, "--force", "--verbose", "--dataset", dataset).stderr
    assert ("(`wordlore build` takes --frequencies.)" in stderr) == (command == "normalise")
