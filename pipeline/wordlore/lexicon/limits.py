"""Limits on the input, each well above the size of any real word list."""

#: The total size of the files of one option, both before and after extraction.
MAX_TOTAL_BYTES = 500_000_000
MAX_FILES = 10_000
MAX_ENTRIES = 20_000_000
#: The number of inflected forms that a Hunspell dictionary may generate from one stem.
MAX_FORMS_PER_STEM = 1_000_000
#: Large, because an entire list may be on one line.
MAX_LINE_BYTES = 200_000_000
#: The longest run of text with no whitespace or delimiter.
MAX_TOKEN_BYTES = 1_000_000
MAX_COLUMNS = 1_000
#: A longer entry is rejected, and is stored truncated.
MAX_WORD_LENGTH = 100
#: The nesting depth of archives.
MAX_ARCHIVE_DEPTH = 4
MAX_JSON_DEPTH = 32
MAX_ALPHABET_SIZE = 64
#: In characters.
MAX_LETTER_LENGTH = 8
#: The entries become one regular expression, which must fit in RE2's memory limit.
MAX_LETTER_BOUNDARIES = 5_000
#: A user's regular expression times out when it falls this many seconds behind this minimum rate.
PATTERN_TIMEOUT_SECONDS, MIN_PATTERN_CHARACTERS_PER_SECOND = 20.0, 20_000

BASE_FORMS_HINT = "Pass --forms base to read only the headwords"


def format_limit_error(
    limit: str, hint: str = "Check that it is a word list, or pass a smaller file"
) -> str:
    """Return the `FormatError` message for a file that exceeds `limit`, followed by `hint`."""
    return f"exceeds the limit of {limit}. {hint}."


def format_entry_limit_error(format_name: str = "") -> str:
    limit = f"{MAX_ENTRIES:,} lines or entries"
    return (
        format_limit_error(limit, BASE_FORMS_HINT)
        if format_name == "hunspell"
        else format_limit_error(limit)
    )


SIZE_LIMIT_ERROR = format_limit_error(f"{MAX_TOTAL_BYTES // 10**6} MB of uncompressed input")
FILE_LIMIT_ERROR = format_limit_error(f"{MAX_FILES:,} files")
DEPTH_LIMIT_ERROR = format_limit_error(
    f"{MAX_JSON_DEPTH} levels of nesting", "Save the words as one array"
)
