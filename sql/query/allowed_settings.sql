-- One row: the settings that a user's query may change. The others are locked, because they can
-- make DuckDB write a file (a profile, log, secret or extension) or unlock a setting that does.
select list(name) as names
from duckdb_settings()
where
    name in ('search_path', 'file_search_path', 'max_temp_directory_size')
    or not regexp_matches(
        name, 'profil|(^|_)log|path|director|secret|extension|^allow|^lock|access|filesystem'
    );
