"""The ingest stage: parse the input files and store their entries in the database."""
