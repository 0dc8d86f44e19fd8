"""Load the files of --check, and resolve the names of --accept."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from wordlore.core import paths
from wordlore.core.errors import FileAccessError, UsageError, WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.options import Files, InputFile

_MAX_CHECK_BYTES = 2**20


def load_checks(argument: str) -> Files:
    """Load the file or directory `argument`. Names include that directory: checks/lost.sql."""
    path = Path(argument)
    if not path.is_dir():
        return (InputFile(path.name, _read_check(path)),)
    files = [file for file in sorted(path.rglob("*.[sS][qQ][lL]")) if not file.name.startswith(".")]
    if not files:
        raise WordloreError(f"--check: the directory {path} contains no .sql file.")
    return tuple(
        InputFile((path.resolve().name / file.relative_to(path)).as_posix(), _read_check(file))
        for file in files
    )


def resolve_accepted_checks(arguments: Sequence[str], user_checks: Files) -> set[str]:
    """Return the full check name for each of `arguments`, which may omit directory and suffix."""
    if not arguments:
        return set()
    bundled_names = sorted(path.stem for path in (paths.SQL / "checks").glob("*.sql"))
    names = [*(file.name for file in user_checks), *bundled_names]
    return {_resolve_check_name(argument, names) for argument in arguments}


def get_short_name(check_name: str) -> str:
    return PurePath(check_name).stem


def _resolve_check_name(argument: str, names: Sequence[str]) -> str:
    if argument in names:
        return argument
    suffix = "/" + PurePath(argument).as_posix().lower().removesuffix(".sql")
    matches = [name for name in names if f"/{name}".lower().removesuffix(".sql").endswith(suffix)]
    if len(matches) != 1:
        choices = format_list(matches or map(get_short_name, names), "or")
        raise UsageError(f"--accept takes the name of one check, not {argument!r}: {choices}.")
    return matches[0]


def _read_check(path: Path) -> bytes:
    try:
        if path.stat().st_size > _MAX_CHECK_BYTES:
            raise WordloreError(f"The check {path} is over 1 MB. Make sure that it is SQL.")
        return path.read_bytes()
    except OSError as error:
        raise FileAccessError(f"Cannot read the check {path}: {error.strerror}.") from None
