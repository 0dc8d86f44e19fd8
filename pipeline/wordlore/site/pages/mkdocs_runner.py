"""Run MkDocs without leaving changes to the process's environment or logging."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path

import yaml

from wordlore.core.errors import WordloreError
from wordlore.core.reporting import Reporter
from wordlore.core.resources import ResourceLimits
from wordlore.core.subprocess_runner import run_in_subprocess
from wordlore.dataset.outputs import HEADER
from wordlore.site.pages.mkdocs_config import MkDocsConfig
from wordlore.site.pages.theme_environment import create_theme_environment

#: A fixed date makes the sitemap reproducible.
_ENVIRONMENT = {"SOURCE_DATE_EPOCH": "0", "NO_MKDOCS_2_WARNING": "1"}


def build_html(config: MkDocsConfig, directory: Path, limits: ResourceLimits) -> None:
    """Write `config` to `directory`/mkdocs.yml and build `site/` from `docs/`. Warnings raise."""
    config_path = directory / "mkdocs.yml"
    text = yaml.safe_dump(config, allow_unicode=True, sort_keys=False)
    config_path.write_text(HEADER + text, encoding="utf-8")
    run = partial(run_mkdocs, config_path)
    if error := run_in_subprocess(run, Reporter()) if limits.is_low_memory else run(Reporter()):
        raise WordloreError(
            f"MkDocs could not build the site: {error}\n"
            "The previous build is unchanged. Check --site-extras and the free disk space."
        )


def run_mkdocs(config_path: Path, reporter: Reporter) -> str | None:
    """Build the site of `config_path`. Return the first warning or error, or None on success."""
    with _override_environment(), _capture_warnings() as warnings:
        from mkdocs.commands.build import build
        from mkdocs.config import load_config

        from wordlore.site.pages.table_plugin import TablePlugin

        try:
            config = load_config(str(config_path))
            # The search plugin and the listing of theme files both precede the `on_env` event.
            config.theme.get_env = partial(create_theme_environment, config.theme.get_env)  # type: ignore[method-assign]
            config.plugins["wordlore-tables"] = TablePlugin()
            config.plugins.on_startup(command="build", dirty=False)
            try:
                build(config)
            finally:
                config.plugins.on_shutdown()
        except (Exception, SystemExit) as error:  # A user's template or hook may raise anything.
            return " ".join([*(record.getMessage() for record in warnings[:1]), str(error)]).strip()
        return warnings[0].getMessage() if warnings else None


@contextmanager
def _override_environment() -> Iterator[None]:
    original_values = {name: os.environ[name] for name in _ENVIRONMENT if name in os.environ}
    os.environ.update(_ENVIRONMENT)
    try:
        yield
    finally:
        for name in _ENVIRONMENT:
            del os.environ[name]
        os.environ.update(original_values)


@contextmanager
def _capture_warnings() -> Iterator[list[logging.LogRecord]]:
    """Yield a list of MkDocs' warnings, and stop its logs propagating to the host application."""
    logger, handler = logging.getLogger("mkdocs"), BufferingHandler(capacity=10**9)
    handler.setLevel(logging.WARNING)
    logger.addHandler(handler)
    original_propagate, logger.propagate = logger.propagate, False
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
        logger.propagate = original_propagate
