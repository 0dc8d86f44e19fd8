"""The downloadable tables and the SQL console."""
