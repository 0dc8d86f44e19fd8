"""Format counts, lists and aligned columns for messages and terminal output."""

from collections.abc import Iterable, Sequence

#: The newline, and the no-break spaces that some locales use as digit separators.
_SAFE_CHARACTERS = "\n\u00a0\u202f"


def format_count(number: int, noun: str, plural: str | None = None) -> str:
    """Return `number` with `noun` or its plural: '1 word', '1,024 words'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def format_list(items: Iterable[object], conjunction: str = "and") -> str:
    """Return `items` as a phrase: 'a', 'a and b', 'a, b and c'."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def format_truncated_list(names: list[str], max_count: int = 3) -> str:
    """Return the first `max_count` of `names` and a count of the rest: 'a, b, c and 12 more'."""
    rest = names[max_count:]
    return format_list(names[:max_count] + (rest if len(rest) < 2 else [f"{len(rest):,} more"]))


def format_difference(new_count: int, old_count: int) -> str:
    """Return the change from `old_count` to `new_count`: 'one more', '1,024 fewer'."""
    difference = abs(new_count - old_count)
    direction = "more" if new_count > old_count else "fewer"
    return f"{'one' if difference == 1 else format(difference, ',')} {direction}"


def format_count_change(new_count: int, old_count: int, noun: str) -> str:
    """Return a clause such as 'there are now 3,558 secrets, one fewer'."""
    if not new_count:
        return f"there are no longer any {noun}s"
    change = format_difference(new_count, old_count) if old_count else "where there was none"
    return (
        f"there {'is' if new_count == 1 else 'are'} now {format_count(new_count, noun)}, {change}"
    )


def escape_control_characters(text: str) -> str:
    """Return `text` with control characters escaped, to prevent terminal escape injection."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _SAFE_CHARACTERS else repr(c)[1:-1] for c in text)


def format_estimate(number: float) -> str:
    """Return `number` to two significant figures, so that it is not mistaken for an exact count."""
    return f"about {round(round(number), 2 - len(str(round(number)))):,}"


def measure_text_width(text: str) -> int:
    """Return the terminal width of `text`, allowing for wide and combining characters."""
    from rich import cells  # Imported lazily: most builds print no table.

    return cells.cell_len(text)


def measure_column_widths(rows: Sequence[Sequence[str]], min_width: int = 0) -> list[int]:
    return [max(min_width, *map(measure_text_width, column)) for column in zip(*rows, strict=True)]


def pad_cells(row: Iterable[str], widths: Iterable[int], alignments: Iterable[str]) -> list[str]:
    """Return `row` padded to `widths`. Each alignment is < or >. Wide cells are not truncated."""
    return [
        (str.ljust if alignment == "<" else str.rjust)(
            cell, width + len(cell) - measure_text_width(cell)
        )
        for cell, width, alignment in zip(row, widths, alignments, strict=True)
    ]
