"""From input files to words, definitions and fair words.

io/           Loads files. source_file.py decodes one to numbered lines for the parsers.
formats/      Parses each file format into entries.
detection/    The heuristics with which the parsers detect titles, headers, columns and layouts.
house_rules/  Stricter parsers for the user's own files, such as that of --exclude.
ingest/       Extracts archives, runs the parsers and stores the entries.
normalise/    Converts entries to words of the alphabet, or to rejects.
definitions/  Attaches definitions to the words.
fair/         Selects the words that are suitable as secrets and puzzle answers.
"""
