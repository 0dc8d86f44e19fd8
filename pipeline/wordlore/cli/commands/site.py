"""`wordlore site` and `wordlore serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from wordlore.cli.building import add_stage_command
from wordlore.cli.help import format_examples
from wordlore.cli.options import DatasetFlag
from wordlore.cli.terminal import print_lines
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.site.stage import SITE

app = typer.Typer()


add_stage_command(
    app,
    SITE,
    "Build the static site, after solving the games and running the checks.",
    format_examples("site", "site --site-name 'Our club' --site-url https://example.org/words/"),
)


@app.command(epilog=format_examples("serve", "serve --watch", "serve --dataset french --port 8001"))
def serve(
    context: typer.Context,
    watch: Annotated[
        bool,
        typer.Option("--watch", help="Rebuild and reload whenever a list, rule or page is saved."),
    ] = False,
    dataset: DatasetFlag = DEFAULT_DATASET,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="TCP port; 0 selects a free one.")
    ] = 8000,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Address to bind; 0.0.0.0 allows remote clients."),
    ] = "127.0.0.1",
) -> None:
    """Serve the site locally, for preview."""
    if watch:
        from wordlore.cli.watch import serve_and_watch

        serve_and_watch(dataset, context.obj and context.obj.path, port, host)
        return
    from wordlore.site.preview import create_preview_server

    with create_preview_server(dataset, port, host) as server, suppress(KeyboardInterrupt):
        print_lines(f"The site is at {server.url} (Ctrl-C stops it).")
        server.serve_forever()
