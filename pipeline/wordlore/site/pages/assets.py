"""Write the scripts and styles. They import each other, so they share one hashed directory."""

import json
import shutil
from pathlib import Path

from wordlore.core import paths
from wordlore.core.hashing import hash_json
from wordlore.dataset.outputs import hash_files
from wordlore.site.language import get_site_language, list_script_messages
from wordlore.site.options import SiteOptions
from wordlore.site.output import (
    ASSETS_DIRECTORY,
    HASH_LENGTH,
    FileTaskOutput,
    create_site_directory,
    finish_file_task,
)
from wordlore.tasks.context import TaskContext


def write_scripts(context: TaskContext, options: SiteOptions) -> FileTaskOutput:
    """Write the assets with the site language's messages. The value is their relative directory."""
    directory, language = (
        create_site_directory(context) / ASSETS_DIRECTORY / "unnamed",
        get_site_language(context.db, options),
    )
    copy_directory_contents(paths.SITE / "assets", directory)
    message_ids = list_script_messages() if language.messages else ()  # Parsing the .pot is slow.
    exports = {
        "locale": language.tag,
        "plurals": [language.get_plural_index(count) for count in range(200)],
        "messages": {
            key: language.messages[key] for key in message_ids if key in language.messages
        },
    }
    lines = (
        f"export const {name} = {json.dumps(value, ensure_ascii=False)};\n"
        for name, value in exports.items()
    )
    (directory / "lib/messages.js").write_text("".join(lines), encoding="utf-8")
    digest = hash_json(hash_files(directory))[:HASH_LENGTH]
    directory.rename(directory.with_name(digest))
    return finish_file_task(context, f"{ASSETS_DIRECTORY}/{digest}")


def copy_directory_contents(source: Path, destination: Path) -> None:
    """Copy the files under `source` to `destination`, without their possibly read-only modes."""
    for path in source.rglob("*"):
        if path.is_file():
            copy_path = destination / path.relative_to(source)
            copy_path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy_path)
