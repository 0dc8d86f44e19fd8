"""Parse the dates of a schedule file, as people type them and spreadsheets save them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import Literal

#: The order of the day and the month in a date that ends with its year.
DateOrder = Literal["day first", "month first"]

_TIME_PATTERN = re.compile(r"(?i)[T ,]+\d\d?:\d\d.*")
_MONTH_NAME_LOCALES = ("en", "en_GB", "de", "es", "fr")
#: A spreadsheet cell with no date format shows the number of days since this date.
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def find_date_orders(texts: Iterable[str]) -> set[DateOrder]:
    """Return the orders that one of the dates `texts` rules in: 25/01/2027 is day first."""
    readings = (_list_readings(text) for text in texts)
    return {next(iter(dates)) for dates in readings if len(dates) == 1}


def parse_date(text: str, file_orders: set[DateOrder]) -> date:
    """Return the date in `text`, or raise ValueError. `file_orders` resolves 01/02/2027."""
    readings = _list_readings(text)
    if len(dates := set(readings.values())) == 1:
        return dates.pop()
    if not dates:
        raise ValueError(f"{text!r} is not a date. Write it as YYYY-MM-DD")
    if len(file_orders) == 1:
        return readings[next(iter(file_orders))]
    raise ValueError(f"{text!r} could be {min(dates)} or {max(dates)}. Write it as YYYY-MM-DD")


def _list_readings(text: str) -> dict[DateOrder, date]:
    """Return the date that `text` denotes in each order for which it is valid."""
    text = _TIME_PATTERN.sub("", text).casefold()
    readings: dict[DateOrder, date] = {}
    with suppress(ValueError):
        if day := _parse_unambiguous(text):
            return {"day first": day, "month first": day}
    if match := re.fullmatch(r"\D*(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)\D*", text):
        first, second, year = int(match[1]), int(match[3]), _expand_year(match[4])
        with suppress(ValueError):
            readings["day first"] = date(year, second, first)
        with suppress(ValueError):
            if match[2] != ".":  # No locale writes month.day.year.
                readings["month first"] = date(year, first, second)
    return readings


def _parse_unambiguous(text: str) -> date | None:
    """Parse a serial number, or a date with the year first or a month name. Else return None."""
    numbers = re.findall(r"\d+", text)
    if re.fullmatch(r"[4-6]\d{4}", text):
        return _SPREADSHEET_EPOCH + timedelta(int(text))
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    if len(numbers) == 3 and len(numbers[0]) == 4:
        return date(*(int(number[:5]) for number in numbers))
    if len(numbers) != 2:
        return None
    month_numbers = _load_month_numbers()
    # The last name, because a weekday such as "mar." can precede the month.
    names = [name for name in re.findall(r"[^\W\d]+", text) if name in month_numbers]
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    if not names or len(year) not in (2, 4) or len(day) > 2:
        return None
    return date(_expand_year(year), month_numbers[names[-1]], int(day))


def _expand_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


@cache
def _load_month_numbers() -> dict[str, int]:
    """Return the number of each month name and abbreviation in the site's languages."""
    from babel.dates import get_month_names

    return {
        name.casefold().rstrip("."): number
        for locale in _MONTH_NAME_LOCALES
        for names in (
            get_month_names("wide", locale=locale),
            get_month_names("abbreviated", locale=locale),
            get_month_names("abbreviated", "stand-alone", locale),
        )
        for number, name in names.items()
    } | {"mrz": 3}
