"""xlsx workbooks."""

import io
import re
import zipfile

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.opening import check_unpacked
from foreapp.files.tables.grid import check_size, trimmed


def read_sheets(data: bytes) -> list[pl.DataFrame]:
    import fastexcel

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacked(len(data), sum(member.file_size for member in archive.infolist()))
            for name in archive.namelist():
                _check_extent(archive.read(name))
        book = fastexcel.read_excel(data)
        sheets = [
            book.load_sheet(name, header_row=None, dtypes="string").to_polars()
            for name in book.sheet_names
        ]
    except (fastexcel.FastExcelError, zipfile.BadZipFile, RuntimeError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise ForeappError(f"the file is no readable xlsx workbook ({cause}).") from error
    return [trimmed(sheet) for sheet in sheets if sheet.height]


def _check_extent(sheet: bytes) -> None:
    """A sheet is read as one full rectangle, so two far-flung cells could take all the memory."""
    letters = set(re.findall(rb'\sr=["\']([A-Za-z]+)', sheet))
    widest = max(letters, key=lambda name: (len(name), name), default=b"").upper()[:9]
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(widest)))
    rows = max(map(int, set(re.findall(rb'\sr=["\'][A-Za-z]*(\d{1,12})', sheet))), default=0)
    check_size(rows, columns)
