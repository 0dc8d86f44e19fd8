"""Locate the words in JSON data or a script's variables. Each outcome descends one level."""

import re
from itertools import islice
from typing import Any

from wordlore.core.formatting import format_list
from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.features import HEADER_SCAN_ROWS, is_word
from wordlore.lexicon.detection.rules import DecisionList
from wordlore.lexicon.io.models import AmbiguousFormatError
from wordlore.lexicon.options import IngestOptions

#: The selected key, if any, and the value to continue with.
Step = tuple[str | None, Any]


def find_word_list_keys(value: dict[str, Any]) -> list[str]:
    """Return the keys of `value` whose arrays contain words, not sentences or tags."""
    return [
        key
        for key, child in islice(value.items(), 1000)
        if isinstance(child, list) and not column_names.METADATA_KEY.fullmatch(key)
        if features.is_majority(map(is_word, child[:100]))
        and not all(map(column_names.is_tag, child[:100]))
    ]


def flatten_record(record: dict[str, Any]) -> dict[str, Any]:
    """Return `record` extended with the fields of the objects directly inside it."""
    nested_fields = {
        key: value
        for child in record.values()
        if isinstance(child, dict)
        for key, value in child.items()
    }
    if not nested_fields:
        return record
    return record | {key: value for key, value in nested_fields.items() if key not in record}


class ObjectFeatures:
    """Features of the JSON object `value`, or of a script's variables if `is_script`."""

    def __init__(self, value: dict[str, Any], options: IngestOptions, is_script: bool) -> None:
        self.value, self.is_script = value, is_script
        self.word_list_keys = find_word_list_keys(value)
        self.requested_key = (options.column or "").casefold()
        self.reads_all_lists = options.input_format == "words"
        #: The approximate size of each array or object that `value` may be a wrapper for.
        children = value.items() if is_script or len(value) <= HEADER_SCAN_ROWS else ()
        self.sizes = {
            key: str(child).count(",") + 1
            for key, child in children
            if child and isinstance(child, list | dict)
        }
        self.wrapper_keys = [
            key
            for key in self.sizes
            if column_names.is_word_column_name(key) or column_names.WRAPPER_KEY.fullmatch(key)
        ]

    def select_likeliest_child(self) -> Step:
        key = max(
            self.wrapper_keys or self.word_list_keys or self.sizes, key=self.sizes.__getitem__
        )
        return key, self.value[key]

    def concatenate_values(self) -> Step:
        items = [item for child in self.value.values() if isinstance(child, list) for item in child]
        return None, items or list(self.value.values())


OBJECT = DecisionList[ObjectFeatures, Step]()


@OBJECT.register_rule('{"word": "brick",\n"count": 90,\n"pos": "noun"}')
def match_single_record(node: ObjectFeatures) -> Step | None:
    """Reading one entry: the object has a "word" field and only known field names."""
    is_record = is_word(node.value.get("word")) and all(
        map(column_names.is_known_column_name, node.value)
    )
    return (None, [node.value]) if is_record else None


@OBJECT.register_rule('{"columns": ["word", "n"],\n"data": [["brick", 90],\n["crane", 7]]}')
def match_split_table(node: ObjectFeatures) -> Step | None:
    """Detected a table: the object has "columns" and rows of "data"."""
    match node.value:
        case {"columns": [*header], "data": [[*_], *_] as rows}:
            cells = (row for row in rows if isinstance(row, list))
            return None, [dict(zip(map(str, header), row, strict=False)) for row in cells]
    return None


@OBJECT.register_rule('{\n"words": "brick crane ghost"\n}')
def match_word_string(node: ObjectFeatures) -> Step | None:
    """Detected the list in a string named "words", which is long or is the only value."""
    text = node.value.get("words")
    if not isinstance(text, str) or len(node.value) > HEADER_SCAN_ROWS:
        return None
    words = features.TOKEN.findall(text)
    threshold = HEADER_SCAN_ROWS if len(node.value) > 1 else 0
    return ("words", words) if len(words) > threshold else None


@OBJECT.register_rule('{"word": ["brick", "crane"],\n"count": [90, 7]\n}')
def match_column_arrays(node: ObjectFeatures) -> Step | None:
    """Detected a table: arrays of equal length with names such as "word" and "count"."""
    value = node.value
    if not max(1, len(node.word_list_keys)) < len(value) <= HEADER_SCAN_ROWS or not any(
        map(column_names.is_known_column_name, value)
    ):
        return None
    columns = [
        list(column.values())
        if isinstance(column, dict) and next(iter(column), "").isdecimal()
        else column
        for column in value.values()
    ]
    are_flat = all(
        isinstance(column, list) and column and not isinstance(column[0], list | dict)
        for column in columns
    )
    if not are_flat or len(set(map(len, columns))) > 1:
        return None
    return None, [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]


@OBJECT.register_rule('{"easy": ["cat"],\n"rare": ["brick", "crane"]\n}', column="rare")
def match_requested_list(node: ObjectFeatures) -> Step | None:
    """Selected by option: --column reads one list, and --input-format words reads them all."""
    for key, child in node.value.items():
        if key.casefold() == node.requested_key and isinstance(child, list | dict):
            return key, child
    return node.concatenate_values() if node.reads_all_lists and node.word_list_keys else None


@OBJECT.register_rule('{"day 1": "brick",\n"day 2": "crane",\n"day 3": "ghost"}')
def match_numbered_groups(node: ObjectFeatures) -> Step | None:
    """Merging groups of words: every key contains a digit, as a length or a date does."""
    has_digits = all(re.search(r"\d", key) for key in islice(node.value, 1000))
    return node.concatenate_values() if has_digits and not node.is_script else None


@OBJECT.register_rule('{"b": ["brick"],\n"c": ["crane"],\n"g": ["ghost"]}')
def match_letter_groups(node: ObjectFeatures) -> Step | None:
    """Merging groups of words: every key is a single letter."""
    if node.is_script or any(len(key) != 1 for key in node.value):
        return None
    groups = node.value.values()
    if all(isinstance(child, dict) for child in groups):
        are_records = all(
            column_names.is_known_column_name(key) for child in groups for key in child
        )
        return None if are_records else node.concatenate_values()
    return node.concatenate_values() if all(isinstance(child, list) for child in groups) else None


@OBJECT.register_rule('{"bcikr": ["brick"],\n"acenr": ["crane"],\n"ghost": ["ghost"]}')
def match_indexed_groups(node: ObjectFeatures) -> Step | None:
    """Merging groups of words: the keys are their prefixes, sorted letters or patterns."""
    groups = list(islice(node.value.items(), 1000))
    if node.is_script or not all(isinstance(child, list) for _, child in groups):
        return None
    pairs = (
        (key.casefold(), item.casefold())
        for key, child in groups
        for item in child[:20]
        if is_word(item)
    )
    is_index = features.is_nearly_all(_is_index_key(key, word) for key, word in pairs)
    return node.concatenate_values() if is_index else None


def _is_index_key(key: str, word: str) -> bool:
    """Return whether `key` is a pattern, a short prefix of `word`, or its sorted letters."""
    is_pattern = not key.isalpha() and " " not in key
    return is_pattern or (len(key) <= 2 and word.startswith(key)) or list(key) == sorted(word)


@OBJECT.register_rule('{"version": 2,\n"easy": ["brick", "crane"]\n}')
def match_single_list(node: ObjectFeatures) -> Step | None:
    """Reading the only word list in a script or in an object of up to 30 keys."""
    if node.sizes and len(node.word_list_keys) > 1:
        labels = format_list(key[:40] for key in node.word_list_keys[:6])
        raise AmbiguousFormatError(f"has several lists: {labels}. {features.CHOOSE_COLUMN_HINT}")
    return (
        node.select_likeliest_child()
        if node.sizes and (node.word_list_keys or node.is_script)
        else None
    )


@OBJECT.register_rule('{"version": 2,\n"data": {"brick": 90,\n"crane": 7}}')
def match_wrapper(node: ObjectFeatures) -> Step | None:
    """Among values of mixed types, reading the one named "words" or "data", or the dominant one."""
    if not node.sizes:
        return None
    kinds = {
        next(iter(value), None) if isinstance(value, dict) else type(value)
        for value in node.value.values()
    }
    key, child = step = node.select_likeliest_child()
    is_largest = 2 * node.sizes[str(key)] > sum(node.sizes.values())
    is_list = node.wrapper_keys or (
        is_largest and not all(map(_is_definition_or_field_name, islice(child, 100)))
    )
    return step if is_list and not len(kinds) == 1 < len(node.sizes) else None


def _is_definition_or_field_name(item: object) -> bool:
    """Return whether `item` is a phrase, or a known column name other than the word column's."""
    return isinstance(item, str) and (
        " " in item
        or (column_names.is_known_column_name(item) and not column_names.is_word_column_name(item))
    )


@OBJECT.register_rule('{"brick": 90,\n"crane": 7,\n"ghost": 41}')
def use_keys_as_words(node: ObjectFeatures) -> Step:
    """Reading the keys as words: the object does not wrap a list."""
    # Records and tuples are used because they are never detected as headers.
    items = node.value.items()
    if any(isinstance(child, dict) for _, child in items):
        return None, [
            {"word": key} | flatten_record(value if isinstance(value, dict) else {})
            for key, value in items
        ]
    return None, [
        (key, value if node.requested_key or features.is_number(str(value)) else None)
        for key, value in items
    ]


class ArrayFeatures:
    """Features of the JSON array `items`."""

    def __init__(self, items: list[Any], options: IngestOptions) -> None:
        self.items, self.column = items, options.column
        self.records = [item for item in items if isinstance(item, dict)]
        self.keys = [key for record in self.records[:1000] for key in record]


#: If no rule matches, the array's items are the entries.
ARRAY = DecisionList[ArrayFeatures, Step]()


@ARRAY.register_rule('[\n["brick", "crane"]\n]')
def match_nested_array(node: ArrayFeatures) -> Step | None:
    """Reading the inner array: it is the only item of the outer array."""
    return (
        (None, node.items[0]) if len(node.items) == 1 and isinstance(node.items[0], list) else None
    )


@ARRAY.register_rule('[{"brick": 90},\n{"crane": 7},\n{"ghost": 41}]')
def match_disjoint_objects(node: ArrayFeatures) -> Step | None:
    """Merging the objects into one: they have almost no keys in common."""
    if len(node.records) < 2 or len(set(node.keys)) <= 0.9 * len(node.keys):
        return None
    return None, {key: value for record in node.records for key, value in record.items()}


@ARRAY.register_rule('[{"level": 1, "words": ["brick"]},\n{"level": 2, "words": ["crane"]}\n]')
def match_grouped_lists(node: ArrayFeatures) -> Step | None:
    """Merging groups of words: each object has a list named "words" or "data"."""
    list_keys = {key for record in node.records[:1000] for key in find_word_list_keys(record)}
    word_keys = [
        key
        for key in dict.fromkeys(node.keys)
        if column_names.get_word_column_priority(key) is not None
    ]
    group_keys = [
        key
        for key in word_keys or filter(column_names.WRAPPER_KEY.fullmatch, node.keys)
        if key in list_keys
    ]
    if node.column or not group_keys or not list_keys.issuperset(word_keys):
        return None
    arrays = (record.get(group_keys[0]) for record in node.records)
    return None, [word for child in arrays if isinstance(child, list) for word in child]
