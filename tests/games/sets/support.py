"""Helpers that read the results of the sets stage."""

from tests.support import run_query

ENGINES = ("disk", "memory")


def read_sorted_column(dataset, column, table):
    return sorted(value for (value,) in run_query(dataset, f"select {column} from {table}"))


def read_settings(dataset):
    return dict(run_query(dataset, "select name, value from settings where stage = 'sets'"))
