"""Annotations that users write beside a word. They can raise an error, but never select a word."""

import re

from wordlore.lexicon.detection import column_names

#: Cell values that enable or disable a row.
TRUE_VALUES = frozenset("true yes y 1 x ✓ ✔ on ja oui si sí wahr vrai verdadero".split())  # noqa: SIM905
FALSE_VALUE = re.compile(
    r"(?i)false|no|off|nein|non|falsch|faux|falso|allow(ed)?|keep|kept|ok(ay)?|fine|permitted"
    r"|un(ban(ned)?|block(ed)?)|not (banned|blocked)|rejected|declined|pending|disabled|inactive"
)
#: Values that mean false only in a boolean column. Elsewhere they are a count, a noun tag or empty.
WEAK_FALSE_VALUES = frozenset(["0", "n", "-", ""])
#: Names of a column that enables or disables each row.
STATUS_COLUMN_NAME = re.compile(
    r"(?i)(is[ _]?)?(ban(ned)?|block(ed)?|excluded?|add(ed)?|included?|active|enabled|approved"
    r"|accepted|agreed|status|action|decision|verdict)\??"
)
#: Names of a column or list that may contain the exceptions to the rule.
EXCEPTION_LIST_NAME = re.compile(
    r"(?i)(is[ _]?)?(allow|keep|kept|ok\b|permit|safe|white|except|ignore|skip|disabled|unban).*"
)
COMMENT_COLUMN_NAME = re.compile(
    r"(?i)reasons?|why|remarks?|notes?|comments?|by|who|when|date|author|severity|grund|raison"
    r"|motif|motivo|raz[oó]n|bemerkung|kommentar|remarque|commentaire|comentario"
)
_BAN_REASON = re.compile(
    r"(?i)rude|crude|offensive|vulgar|obscene|profan(e|ity)|slur|racist|sexist|sexual|swear(ing)?"
    r"|insult|derogatory|inappropriate|bad|name|surname|place|brand|trademark|proper|foreign|latin"
    r"|obscure|rare|common|archaic|obsolete|old|dated|dialect|slang|informal|jargon|technical|new"
    r"|abbr(ev(iation)?)?|acronym|typo|misspel(t|led|ling)|variant|duplicate|invalid|short|long"
)


def is_boolean_value(text: str) -> bool:
    return text.casefold() in TRUE_VALUES or bool(FALSE_VALUE.fullmatch(text))


def is_annotation(text: str) -> bool:
    """Return whether `text` is a typical ban reason, tag, boolean value or column name."""
    is_label = (
        is_boolean_value(text)
        or column_names.is_tag(text)
        or column_names.is_known_column_name(text)
    )
    return is_label or any(
        pattern.fullmatch(text)
        for pattern in (_BAN_REASON, COMMENT_COLUMN_NAME, STATUS_COLUMN_NAME)
    )
