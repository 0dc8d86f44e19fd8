"""The static site: Jinja templates to Markdown to HTML."""
