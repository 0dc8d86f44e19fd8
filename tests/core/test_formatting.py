from wordlore.core.formatting import escape_control_characters


def test_control_characters_are_escaped_and_no_break_spaces_are_kept():
    assert (
        escape_control_characters("1\u202f000\u00a0mots\n\x1b[2J")
        == "1\u202f000\u00a0mots\n\\x1b[2J"
    )
