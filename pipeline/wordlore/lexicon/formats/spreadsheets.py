"""Read spreadsheet workbooks and Parquet files."""

import io
from collections.abc import Iterator

from wordlore.core.formatting import format_list
from wordlore.lexicon import limits
from wordlore.lexicon.detection import column_names
from wordlore.lexicon.formats.tables import read_table
from wordlore.lexicon.io.models import (
    FormatError,
    NoWordsError,
    ParsedFile,
    RawTable,
    Row,
    convert_to_cell,
)
from wordlore.lexicon.source_file import SourceFile

WORKBOOK_MAGIC_NUMBERS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load_sheets(file: SourceFile) -> tuple[dict[str, list[Row]], list[str]]:
    """Return the rows of each sheet of `file` except hidden and notes sheets, and all names."""
    import python_calamine as calamine

    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        visible = calamine.SheetVisibleEnum.Visible
        visible_names = [
            sheet.name for sheet in workbook.sheets_metadata if sheet.visible == visible
        ]
        selected_names = [
            name for name in visible_names if not column_names.METADATA_SHEET.fullmatch(name)
        ] or visible_names
        sheets = [workbook.get_sheet_by_name(name) for name in selected_names]
    except calamine.CalamineError as error:
        raise FormatError(f"cannot be read as a workbook ({error}). Save it as CSV.") from None
    if sum(sheet.height * sheet.width for sheet in sheets) > limits.MAX_ENTRIES:
        raise FormatError(limits.format_limit_error(f"{limits.MAX_ENTRIES:,} cells"))
    rows_by_sheet: dict[str, list[Row]] = {
        sheet.name: [
            (line, [convert_to_cell(value) for value in row])
            for line, row in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        if sheet.height
        else []
        for sheet in sheets
    }
    return rows_by_sheet, workbook.sheet_names


def read_workbook(file: SourceFile) -> list[ParsedFile]:
    """Return a ParsedFile for each sheet of `file` with words, except hidden and notes sheets."""
    rows_by_sheet, all_names = load_sheets(file)
    parsed_files: list[ParsedFile] = []
    errors: list[FormatError] = []
    for name, rows in rows_by_sheet.items():
        if not rows:
            continue
        try:
            parsed_files.append(read_table(RawTable("xlsx", rows.__iter__, len(rows)), file))
            parsed_files[-1].sheet = name
        except NoWordsError as error:
            errors.append(error)
    if not parsed_files:
        raise errors[0] if errors else NoWordsError("contains no words.")
    if file.is_house_rules and parsed_files[1:]:
        raise FormatError(
            "has words on the sheets "
            f"{format_list([str(parsed.sheet) for parsed in parsed_files])}, and some may not be "
            "intended to apply. Move the words that apply to one sheet, or rename the other "
            "sheet to Notes."
        )
    handled_names = [parsed_file.sheet for parsed_file in parsed_files] + [
        name for name, rows in rows_by_sheet.items() if not rows
    ]
    if skipped_names := [name for name in all_names if name not in handled_names]:
        parsed_files[0].details.append(f"skipped the sheet {format_list(skipped_names)}")
    return parsed_files


def read_parquet(file: SourceFile) -> list[ParsedFile]:
    """Return the entries of the Parquet `file`.

    Nested and temporal columns are not decoded, because they cannot contain words or counts.
    """
    import pyarrow as pa
    from pyarrow import parquet, types

    def create_read_error(error: Exception) -> FormatError:
        reason = str(error).partition("\n")[0].rstrip(".")
        return FormatError(f"cannot be read as Parquet ({reason}). Save it again, or as CSV.")

    try:
        table = parquet.ParquetFile(pa.BufferReader(file.data))
        header = table.schema_arrow.names
        unsupported_types = (types.is_nested, types.is_temporal, types.is_interval)
        selected_columns = [
            field.name
            for field in table.schema_arrow
            if not any(is_type(field.type) for is_type in unsupported_types)
        ]
    except (pa.ArrowException, OSError, ValueError) as error:
        raise create_read_error(error) from None
    if table.metadata.num_rows > limits.MAX_ENTRIES:
        raise FormatError(limits.format_entry_limit_error())

    def read_rows() -> Iterator[Row]:
        line, remaining_bytes = 1, limits.MAX_TOTAL_BYTES
        try:
            for batch in table.iter_batches(1024, columns=selected_columns, use_threads=False):
                if (remaining_bytes := remaining_bytes - batch.nbytes) < 0:
                    raise FormatError(limits.SIZE_LIMIT_ERROR)
                values_by_column = batch.to_pydict()
                columns = [
                    map(convert_to_cell, values_by_column.get(name) or [None] * len(batch))
                    for name in header
                ]
                yield from enumerate(map(list, zip(*columns, strict=True)), line)
                line += len(batch)
        except (pa.ArrowException, OSError, ValueError) as error:
            raise create_read_error(error) from None

    return [read_table(RawTable("parquet", read_rows, table.metadata.num_rows, header), file)]
