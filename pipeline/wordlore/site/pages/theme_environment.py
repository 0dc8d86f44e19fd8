"""A faster Jinja environment for the MkDocs theme."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import jinja2


class _PathIndependentCache(jinja2.FileSystemBytecodeCache):
    """Keys templates by name only, because each build stages the theme in a new directory.

    Jinja still validates a cached template against its source.
    """

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return super().get_cache_key(name, "wordlore-theme")


class _ThemeLoader(jinja2.FileSystemLoader):
    """Lists no hidden directory. MkDocs ignores those, and Material's `.icons` has 14,000 files."""

    def list_templates(self) -> list[str]:
        return sorted({name for root in self.searchpath for name in _list_visible_files(root)})


def _list_visible_files(root: str) -> Iterator[str]:
    for parent, directories, filenames in os.walk(root):
        directories[:] = [name for name in directories if not name.startswith(".")]
        yield from (Path(parent, name).relative_to(root).as_posix() for name in filenames)


def create_theme_environment(
    create_default: Callable[[], jinja2.Environment],
) -> jinja2.Environment:
    """Return the environment from `create_default`, with a bytecode cache and `_ThemeLoader`."""
    environment = create_default()
    assert isinstance(environment.loader, jinja2.FileSystemLoader)
    environment.loader = _ThemeLoader(environment.loader.searchpath)
    environment.bytecode_cache = _PathIndependentCache()
    return environment
