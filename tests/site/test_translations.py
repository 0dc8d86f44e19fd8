"""All the site's text is in the catalogues, and every catalogue has all of it."""

import re
from itertools import pairwise

import pytest
from babel.messages import pofile
from jinja2 import nodes
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, String

from scripts.update_catalogues import SCRIPT_KEYWORDS, create_template
from wordlore import WordloreError
from wordlore.core import paths
from wordlore.core.options import InputFile
from wordlore.site.language import LOCALES, PLACEHOLDER, choose_language, iter_translations
from wordlore.site.pages.templating import create_environment

#: Names that are the same in every language, and identifiers that are not displayed.
NAMES = r"[Ww]ordlore|(Super|Superduper|X)?[Gg]host|Spook|Jotto|SQL|SCOWL|SHA-256|NULL|Ctrl\+Enter"
KEYS = r"Escape|Enter|Backspace|Arrow\w*|AltGraph|Segoe.*|N[FK]+[CD]"
QUERY = re.compile(
    r"^\s*(select|from|with|show|set|describe|where|and|order by|unpivot) |\n(from|order) "
)


def read_catalogue(name):
    with (LOCALES / name).open("rb") as file:
        return pofile.read_po(file)


def is_prose(text):
    """Return whether `text` has two consecutive words or a capitalised one, outside CSS and SQL."""
    text = re.sub(rf"\b({NAMES}|{KEYS})\b|wl-[\w-]*|<code>.*?</code>|<[^>]*>", "", text)
    return not QUERY.search(text) and bool(
        re.search(r"[A-Za-z][a-z] [a-z]{2}|\b[A-Z][a-z]{2}", text)
    )


def tokenise_script(source):
    """Yield (text, is_string) for each token. Template literal substitutions become 0."""
    depth, template = 0, ""
    for kind, text in JavascriptLexer().get_tokens(source):
        if kind is String.Interpol:
            depth += 1 if text == "${" else -1
            template += "" if depth else "0"
        elif not depth and kind is String.Backtick:
            template += text
        elif not depth and text.strip() and kind not in Comment:
            if template:
                yield template, True
            template = ""
            yield text, kind in (String.Single, String.Double)


def find_untranslated_in_script(source):
    calls = []  # For each open bracket: the name before it, and the commas since.
    for (previous_token, _), (text, is_string) in pairwise([("", False), *tokenise_script(source)]):
        if text in ("(", "[", "{"):
            calls.append([previous_token, 0])
        elif text in (")", "]", "}"):
            calls.pop()
        elif text == ",":
            calls[-1:] = [[name, commas + 1] for name, commas in calls[-1:]]
        elif is_string and is_prose(text[1:-1]):
            name, argument_index = calls[-1] if calls else ("", 0)
            is_message = name in SCRIPT_KEYWORDS and argument_index < len(
                SCRIPT_KEYWORDS[name] or [1]
            )
            if not is_message and previous_token != "sql" and not name.startswith("querySel"):
                yield text


def find_untranslated_in_template(source):
    tree = create_environment(choose_language("en", "en", ())).parse(source)
    messages = {
        id(argument)
        for call in tree.find_all(nodes.Call)
        if getattr(call.node, "name", "") in ("_", "gettext", "ngettext")
        for argument in call.args[:2]
    }
    constants = [n.value for n in tree.find_all(nodes.Const) if id(n) not in messages]
    yield from (text for text in constants if isinstance(text, str) and is_prose(text))
    markup = "0".join(node.data for node in tree.find_all(nodes.TemplateData))
    yield from filter(is_prose, re.findall(r'(?:label|title|placeholder|alt)="([^"]*)"', markup))
    non_text_pattern = (
        r'(?s)<(script|code)\b.*?</\1>|translate="no"[^>]*>[^<]*|^---.*?---|\]\([^)]*\)|\{:[^}]*\}'
    )
    text = re.sub(
        r"<[^>]*>|&\w+;",
        " ",
        re.sub(non_text_pattern, lambda m: ">" * ("translate" in m[0]), markup.strip("0\n")),
    )
    yield from re.findall(r"[A-Za-z]{2,}", re.sub(NAMES, "", text))


def test_scanners_detect_untranslated_text():
    assert list(
        find_untranslated_in_script('p(t("In it"), "Not in it", t("%(a)s", { a: `Nor this` }))')
    ) == [
        '"Not in it"',
        "`Nor this`",
    ]
    assert list(
        find_untranslated_in_template('<p title="Oh no">{{ _("In it") }} stray {{ "Not in" }}</p>')
    ) == ["Not in", "Oh no", "stray"]


def test_no_text_is_outside_the_catalogues():
    finders = {
        "assets/**/*.js": find_untranslated_in_script,
        "pages/**/*.jinja": find_untranslated_in_template,
        "theme/**/*.html": find_untranslated_in_template,
    }
    untranslated = [
        (path.relative_to(paths.SITE).as_posix(), text)
        for pattern, find in finders.items()
        for path in sorted(paths.SITE.glob(pattern))
        for text in find(path.read_text())
    ]
    stored_values = (
        "known in one list",
        " in place of ",
        "win to loss",
        "loss to win",
        "as long",
        "wrong challenge",
    )
    assert [item for item in untranslated if item[1].strip('"') not in stored_values] == []


def test_the_template_is_current():
    def get_locations(catalogue):
        return {m.id: {name for name, _ in m.locations} for m in catalogue if m.id}

    assert get_locations(read_catalogue("messages.pot")) == get_locations(create_template()), (
        "run `make translations`"
    )


@pytest.mark.parametrize("code", ["fr", "de", "es"])
def test_each_catalogue_has_every_text_with_its_placeholders_and_links(code):
    def extract_placeholders_and_links(text):
        return set(PLACEHOLDER.findall(text)), set(re.findall(r"\]\(([^)]*)\)", text))

    translated = dict(iter_translations(read_catalogue(f"{code}.po")))
    english = [m.id if m.pluralizable else [m.id] for m in read_catalogue("messages.pot") if m.id]
    assert translated.keys() == {forms[0] for forms in english}
    assert [
        f[0]
        for f in english
        if extract_placeholders_and_links(f[-1])
        != extract_placeholders_and_links(translated[f[0]][-1])
    ] == []


def test_list_language_without_a_catalogue_falls_back_to_english():
    assert choose_language(None, "pl", ()).tag == "en"


def test_numbers_and_plurals_follow_the_site_language():
    french, german = choose_language(None, "fr", ()), choose_language("DE", "fr", ())
    assert (french.format_number(12345.5, 1), german.format_number(12345.5, 1)) == (
        "12\u202f345,5",
        "12.345,5",
    )
    assert [french.translate_plural("%(num)s row.", "", n) for n in (0, 2)] == [
        "%(num)s ligne.",
        "%(num)s lignes.",
    ]


def test_unknown_site_language_is_rejected():
    with pytest.raises(WordloreError, match="de, en, es or fr, not 'pl'"):
        choose_language("pl", "pl", ())


def create_extras(text):
    return (InputFile("fr.po", text.encode()),)


def test_user_catalogue_overrides_bundled_messages():
    language = choose_language("fr", "en", create_extras('msgid "Home"\nmsgstr "Chez nous"\n'))
    assert (language.translate("Home"), language.translate("Data")) == ("Chez nous", "Données")


def test_invalid_user_catalogue_is_rejected():
    with pytest.raises(WordloreError, match=r"fr\.po, line 1: .* no placeholder %\(nom\)s"):
        choose_language("fr", "en", create_extras('msgid "Home"\nmsgstr "%(nom)s"\n'))
    with pytest.raises(WordloreError, match=r"not a valid \.po file"):
        choose_language("fr", "en", create_extras("Home = Chez nous\n"))
