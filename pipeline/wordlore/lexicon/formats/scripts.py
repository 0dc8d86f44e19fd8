"""Extract the array and object literals from JavaScript or Python source, without executing it."""

import re
from dataclasses import dataclass, field
from typing import Any

from wordlore.lexicon import limits
from wordlore.lexicon.detection import features
from wordlore.lexicon.io.models import AmbiguousFormatError, FormatError

_CALL_PREFIX = r"(?:(?:new\s+)?[\w.]+(?:<\w+>)?\(\s*)?"
#: Identifies a script whose file name has no script extension.
SCRIPT_START = re.compile(
    rf"(?m)^[^\S\n]*(?:export\s+default\s+{_CALL_PREFIX}[\[{{]"
    rf"|(?:[^\W\d][^\"'=,\t\n]{{0,80}}=|return)\s*{_CALL_PREFIX}[\[{{(]\s*(?:[\"'`{{#/]|\[\s*[\"']))"
    r"|(?:^|[;{])[^\S\n]*(?:(?:export|const|let|var)[^\S\n]+)+[\w$.]+\s*(?::[^=\n]{1,80})?="
)
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/|\#[^\n]*)
    |(?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`)
        (?P<split>\s*\.split\((?:"[^"]*"|'[^']*'|/[^/]*/)?\))?
    |(?P<regex>(?:(?<=[=(,:!&|?])|(?<=[=(,:!&|?]\ ))/(?>(?:[^/\\\[\n]|\\.|\[[^\]\n]*\])+)/)
    |(?P<number>-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)
    |(?:\.\.\.|\*)(?P<spread>[^\W\d][\w$]*)
    |(?P<name>[^\W\d][\w$]*)
    |\S""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"(?s)\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,5})\}|(.))")
_ASSIGNMENT_TARGET = re.compile(r"([\w$]+)\s*(?::[^=\n]*|\+)?$")
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None}
_COLON = object()


@dataclass
class _OpenBracket:
    """A bracket that is not closed yet. Items that are not literals remain regex matches."""

    name: str | None
    items: list[Any] = field(default_factory=list)

    def evaluate(self) -> Any:
        """Return the items as a dict or a list, or None if they include code."""
        keys, colons, values = (self.items[start::3] for start in range(3))
        if keys and colons == [_COLON] * len(keys) and len(values) == len(keys):
            key_names = (key[0] if isinstance(key, re.Match) else str(key) for key in keys)
            pairs = zip(key_names, values, strict=True)
            return {key: value for key, value in pairs if not isinstance(value, re.Match)} or None
        code_tokens = [item for item in self.items if isinstance(item, re.Match) or item is _COLON]
        if (
            code_tokens
            and self.name
            and sum(map(features.is_word, self.items)) > max(1, len(code_tokens))
        ):
            raise AmbiguousFormatError(
                f"has code among the words of {self.name}. "
                "Pass a --pattern such as '\"(\\w+)\"', or save the words as JSON."
            )
        return None if code_tokens else self.items


def extract_literals(source: str) -> dict[str, Any]:
    """Return each literal array or object in `source`, by variable name or as "default"."""
    literals: dict[str, Any] = {}
    stack = [_OpenBracket(None)]
    name: str | None = "default"  # Set while a value is expected.
    previous = ""
    for token in _TOKEN.finditer(source):
        text, value = token[0], None
        if token["comment"] or text == ",":
            name = name if token["comment"] else None
            continue
        if text in ("[", "{", "("):
            is_call = text == "(" and previous != "="
            stack.append(_OpenBracket(None if is_call else name))
            name = name if is_call else None
            if len(stack) > 10 * limits.MAX_JSON_DEPTH:
                raise FormatError(limits.DEPTH_LIMIT_ERROR)
        elif text in ("]", "}", ")") and len(stack) > 1:
            closed = stack.pop()
            value, name = closed.evaluate(), closed.name
            stack[-1].items.append(token if value is None else value)
        elif isinstance(literals.get(token["spread"]), list):
            stack[-1].items += literals[token["spread"]]
        else:
            stack[-1].items.append(item := _evaluate_token(token))
            value = item if token["split"] else None
        if name and value:
            literals[f"{name} ({len(literals) + 1})" if name in literals else name] = value
        if text == "=":
            target = _ASSIGNMENT_TARGET.search(source[max(0, token.start() - 100) : token.start()])
            name = target[1] if target else "default"
        elif text in ("default", "return", "concat") or (previous, text) == ("]", "+"):
            name = "default"
        elif not previous or not (token["name"] or text in "(.<>"):
            # Names and those characters may precede the value, as in `= new Set<string>([`.
            name = None
        previous = text
    if any(brackets.name and brackets.items for brackets in stack):
        raise FormatError("is truncated: a bracket is never closed. Download it again.")
    return literals


def _evaluate_token(token: re.Match[str]) -> Any:
    if token["string"]:
        text = _ESCAPE.sub(_decode_escape, token["string"][1:-1])
        return features.TOKEN.findall(text) if token["split"] else text
    if token["number"]:
        return float(token[0])
    return _COLON if token[0] == ":" else _CONSTANTS.get(token[0].lower(), token)


def _decode_escape(escape: re.Match[str]) -> str:
    if escape[4] is None:
        return chr(int(escape[1] or escape[2] or escape[3], 16))
    return {"n": "\n", "t": "\t", "r": "\r"}.get(escape[4], escape[4])
