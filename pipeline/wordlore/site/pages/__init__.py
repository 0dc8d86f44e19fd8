"""The pages: Jinja templates to Markdown, then MkDocs to HTML."""
