"""The order of the rows in the site's downloads."""

import duckdb

from wordlore.site.game_hooks import get_game_hooks


def test_each_declared_sort_key_is_unique_and_orders_its_download(site):
    sort_keys = [item for hooks in get_game_hooks().values() for item in hooks.sort_keys.items()]
    assert sort_keys
    with duckdb.connect() as connection:
        for table, key in sort_keys:
            path = site.dataset / "site" / "downloads" / f"{table}.parquet"
            rows = connection.read_parquet(str(path)).select(*key).fetchall()
            assert rows
            assert rows == sorted(set(rows))
