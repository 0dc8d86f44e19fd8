"""The functions that `wordlore` exports. They import DuckDB only when called.

Each reads `wordlore.toml` from the working directory, as the commands do, or from `config=PATH`.
Invalid input raises `WordloreError`. Notes and warnings go to the `wordlore` logger.
"""
