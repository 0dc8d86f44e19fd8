"""The JSON files that the site's scripts fetch."""
