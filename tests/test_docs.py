"""The manual covers every command and flag, its links resolve, and its commands run."""

import re
import shlex
import shutil

import pytest

import wordlore
from scripts import make_options_page
from tests.support import FLAG_PATTERN, FLAGS, ROOT, run_cli, write_list
from wordlore.cli.app import create_command_tree

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
#: All but the generated reference, which always names every command.
GUIDES = [page for page in PAGES if page != make_options_page.PAGE]
WORDS = "brick crane echo flu flute fjord ghost gucks jumpy lynch lynx nymph slate vibex waltz it's"
#: A pattern for the start of the output of each Python example in questions.md, on `WORDS`.
EXPECTED_OUTPUTS = [
    r"\{'e': 'win', 'b': 'loss', ",
    r"e win 1 echo\nb loss None brick\n",
    r"8 \[(\[[^]]*'fjord'[^]]*\](, )?){5}\]",
    r"\[(\('[a-z]{5}', 2\.\d+\)(, )?){2,}\]",
    r"\[\(3,\)\]",
]


COMMANDS = {
    name: command
    for name, command in make_options_page.walk_commands(create_command_tree())
    if not command.hidden
}


def find_flags(text):
    return set(re.findall(FLAG_PATTERN, text))


def find_usages(name, text):
    """Return the arguments of each code example of the command `name` in `text`."""
    start = r"(?:^\s*|\$ |`|\| |bin/)"
    return re.findall(rf"(?m){start}wordlore {name}(?![\w-])([^`#|\n]*)", text)


def find_reference_flags(name):
    """Return the flags that have an entry in the command's own section of the reference."""
    section = make_options_page.PAGE.read_text().split(f"## `wordlore {name}`\n")[1]
    entries = re.findall(r"(?m)^(?:\| `[^`]*|It also takes .*)", section.split("\n## ")[0])
    return find_flags(" ".join(entries))


@pytest.mark.parametrize("name", COMMANDS)
def test_command_has_valid_examples_in_a_guide_and_in_its_help(name):
    guides = "\n".join(page.read_text() for page in GUIDES).replace("\\\n", "")
    for text in (guides, COMMANDS[name].epilog):
        usages = find_usages(name, text)
        assert usages, "There is no example of the command."
        assert find_flags(" ".join(usages)) <= FLAGS[name]


@pytest.mark.parametrize("name", COMMANDS)
def test_reference_lists_each_flag_under_its_command_or_under_build(name):
    build_flags = find_reference_flags("build")
    build_flags |= {flag.replace(f"--{name}-", "--") for flag in build_flags}
    assert "--dataset" in FLAGS[name]
    unlisted = find_flags(" ".join(FLAGS[name])) - find_reference_flags(name) - build_flags
    assert unlisted <= {"--dataset", "--config", "--help"}


def test_reference_page_is_up_to_date():
    assert make_options_page.PAGE.read_text() == make_options_page.render_page(), "Run `make docs`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def find_shell_examples(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text().replace("\\\n", ""), re.DOTALL)
    lines = [shlex.split(line, comments=True) for line in split_commands("".join(blocks))]
    return [words[1:] for words in lines if words and words[0].endswith("wordlore")]


def split_commands(text):
    """Return the lines of `text`, keeping a multi-line quoted string in one."""
    return re.findall(r"""(?:"[^"]*"|'[^']*'|#.*|[^\n"'#])+""", text)


@pytest.fixture(scope="module")
def built_project(tmp_path_factory):
    directory = tmp_path_factory.mktemp("docs")
    lines_with_counts = (f"{word} {900 - index}" for index, word in enumerate(WORDS.split()))
    source = write_list(directory / "words.txt", lines_with_counts)
    wordlore.build(source, dataset=directory / "data/build")
    return directory


@pytest.mark.parametrize("page", [*filter(find_shell_examples, PAGES)], ids=lambda page: page.name)
def test_examples_run(page, built_project, tmp_path, monkeypatch, capsys):
    directory = shutil.copytree(built_project, tmp_path / "here")
    if page.name == "questions.md":  # The Python on other pages needs files that are not here.
        monkeypatch.chdir(directory)
        namespace = {}
        cells = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
        for cell, expected in zip(cells, EXPECTED_OUTPUTS, strict=True):
            exec(cell, namespace)
            assert re.match(expected, capsys.readouterr().out), cell
    for arguments in find_shell_examples(page):
        result = run_cli(*arguments, cwd=directory)
        header_line_count = 2 if arguments[0] == "sql" else 0
        assert len(result.stdout.splitlines()) > header_line_count, arguments
