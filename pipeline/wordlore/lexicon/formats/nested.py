"""Read JSON, JSON Lines and scripts: find the array of entries, and convert it to a table."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from wordlore.lexicon import limits
from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.nesting import (
    ARRAY,
    OBJECT,
    ArrayFeatures,
    ObjectFeatures,
    flatten_record,
)
from wordlore.lexicon.formats import scripts
from wordlore.lexicon.formats.tables import read_table
from wordlore.lexicon.house_rules import vocabulary
from wordlore.lexicon.io.models import (
    BLANK_CHARACTERS,
    FormatError,
    NoWordsError,
    ParsedFile,
    RawTable,
    Row,
    convert_to_cell,
)
from wordlore.lexicon.source_file import SourceFile

_JSON_START = re.compile(
    r"""\[\s*(?:["'\[{\]/]|\d+\s*,|(?:true|false|null)\s*,)|\{\s*(?:["'}/]|\w+\s*:)"""
)
_VALUE_SEPARATOR = re.compile(r"[\s,]*+(?=.)")
_LIST_NAME = re.compile("(?i)word|list|data|items|rows|columns|ban|block|exclu|add|target")
_MARKDOWN_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")


def is_nested(file: SourceFile) -> bool:
    is_code = re.search(r"(?i)\.([cm]?js|ts|py)$", file.name) and re.search("[=(]", file.head)
    start = "\n".join(line for _, line in file.sample[:3]).lstrip(BLANK_CHARACTERS)
    return bool(is_code or _JSON_START.match(start) or scripts.SCRIPT_START.search(file.head))


def read_nested(file: SourceFile) -> ParsedFile:
    """Return the entries of `file`, descending through its values to the array of words."""
    if file.options.input_format == "jsonl" or _is_json_lines(file):
        return _read_items("jsonl", lambda: _parse_json_lines(file), file.line_count, file, [])
    format_name, value = _parse_source(
        _MARKDOWN_FENCE.sub("", file.open_text().read()).strip(BLANK_CHARACTERS)
    )
    path: list[str] = []
    explanations: list[str] = []
    for depth in range(limits.MAX_JSON_DEPTH):
        if not value or not isinstance(value, list | dict):
            raise NoWordsError("contains no words. If they are not in an array, pass --pattern.")
        if file.role == "definitions" and isinstance(value, dict) and _is_glossary(value):
            value = [{"word": word, "definition": text} for word, text in value.items()]
        if file.is_house_rules and isinstance(value, dict) and format_name != "script":
            value = _convert_rule_object(value)
        if isinstance(value, dict):
            is_script = format_name == "script" and not depth
            step = OBJECT.decide(ObjectFeatures(value, file.options, is_script), explanations)
        else:
            step = ARRAY.decide(ArrayFeatures(value, file.options), explanations)
        if step is None:
            break
        key, value = step
        path += [key] if key else []
    else:
        raise FormatError(limits.DEPTH_LIMIT_ERROR)
    if (file.options.column or "").casefold() in map(str.casefold, path):
        file = replace(file, options=replace(file.options, column=None))
    parsed_file = _read_items(
        format_name, lambda: enumerate(value, 1), len(value), file, explanations
    )
    parsed_file.details[:0] = [f"under {key[:40]!r}" for key in path]
    return parsed_file


def _convert_rule_object(value: dict[str, Any]) -> Any:
    """Return `value` as records if it maps words to booleans or comments, otherwise unchanged.

    Raise FormatError if a key may be either a word or the name of a list.
    """
    container_keys = [key for key, item in value.items() if isinstance(item, list | dict)]
    if not container_keys and not any(map(column_names.is_word_column_name, value)):
        return [{"word": word, "value": item} for word, item in value.items()]
    for key in container_keys:
        is_list = isinstance(value[key], list)
        has_list_name = (
            key.isdigit()
            or len(key) == 1
            or column_names.is_known_column_name(key)
            or _LIST_NAME.search(key)
        )
        is_wrapper = has_list_name or len(value) == 1 or column_names.METADATA_KEY.fullmatch(key)
        if (is_list and not is_wrapper) or vocabulary.EXCEPTION_LIST_NAME.fullmatch(key):
            raise FormatError(
                f"is ambiguous at the key {key[:40]!r}: it may be a word or a list name. Write "
                'only the words that apply, as one array: ["ghoul", "lemon"].'
            )
    return value


def _is_glossary(value: dict[str, Any]) -> bool:
    """Return whether `value` maps each word to a definition or a list of definitions."""
    if column_names.is_header(list(value)):
        return False
    return all(isinstance(_join_definitions(item), str | None) for item in value.values())


def _join_definitions(value: Any) -> Any:
    """Return `value` joined by line breaks if it is a list of strings, otherwise unchanged."""
    are_texts = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return "\n".join(value) if are_texts else value


def _is_json_lines(file: SourceFile) -> bool:
    try:
        return len(list(islice(_parse_json_lines(file), 2))) == 2
    except FormatError:
        return False


def _parse_json_lines(file: SourceFile) -> Iterator[tuple[int, Any]]:
    for line_number, line in file.read_lines():
        try:
            yield line_number, json.loads(line.strip(BLANK_CHARACTERS + ","))
        except (ValueError, RecursionError):
            raise FormatError(
                f"is not valid JSON on line {line_number:,}. Correct that line."
            ) from None


def _parse_source(source: str) -> tuple[str, Any]:
    """Return the format name and the data of `source`.

    `source` is one JSON value, concatenated JSON values as `jq` prints them, or a script.
    """
    if source.count(",") > limits.MAX_ENTRIES:
        raise FormatError(limits.format_entry_limit_error())
    decoder, values, end = json.JSONDecoder(strict=False), [], 0
    try:
        while separator_match := _VALUE_SEPARATOR.match(source, end):
            value, end = decoder.raw_decode(source, separator_match.end())
            values.append(value)
    except (ValueError, RecursionError) as error:
        literals = scripts.extract_literals(source)
        if source.startswith(("[", "{")) and not (literals and source.endswith(("]", "}", ";"))):
            raise FormatError(
                f"is not valid JSON ({error}). Correct it, or pass --pattern."
            ) from None
        return "script", literals
    return "json", values[0] if len(values) == 1 else values


def _read_items(
    format_name: str,
    read_items: Callable[[], Iterable[tuple[int, Any]]],
    item_count: int,
    file: SourceFile,
    explanations: list[str],
) -> ParsedFile:
    """Return the entries from `read_items()`, where an item is an object, an array or a word."""
    sample = [item for _, item in features.take_sample(iter(read_items()), item_count)]
    keys = (key for item in sample if isinstance(item, dict) for key in flatten_record(item))
    fields = list(dict.fromkeys(keys))[: limits.MAX_COLUMNS]
    word_index = next(
        (
            i
            for i, name in enumerate(fields)
            if column_names.get_word_column_priority(name) is not None
        ),
        0,
    )

    def read_rows() -> Iterator[Row]:
        for line, item in read_items():
            cells = list(map(flatten_record(item).get, fields)) if isinstance(item, dict) else item
            row = cells if isinstance(cells, list | tuple) else [""] * word_index + [cells]
            yield (
                line,
                list(
                    map(
                        convert_to_cell,
                        map(_join_definitions, row) if file.role == "definitions" else row,
                    )
                ),
            )

    are_rows = any(isinstance(item, list) for item in sample)
    return read_table(
        RawTable(format_name, read_rows, item_count, None if are_rows else fields),
        file,
        explanations,
    )
