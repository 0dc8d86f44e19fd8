"""Each game's contribution to the site: its data files and template variables."""
