"""The DuckDB file: connections, migrations, the working copy and atomic replacement."""
