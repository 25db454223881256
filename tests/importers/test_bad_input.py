"""Limits, and damaged files: each gives a sound history or a ForeappError, and nothing else."""

import gzip
import io
import os
import random
from itertools import pairwise

import polars as pl
import pytest
import xlsxwriter

from foreapp import ForeappError, read_history
from foreapp.files import databases, opening
from foreapp.importers import read_people
from tests.support.sources import NINE, activitywatch_export, bucket, esrv_run, plain_csv

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 40))
PIECES = [b'"', b",", b";", b"\n", b"\r", b"\0", b":", b"-", b".", b"/", b"\xff", b"\xc3\xa9", b" "]
PIECES += [b"9" * 30, b"1e999", b"nan", b"null", b"{}", b"[", b"PM", b"0", b"13", b"+99:99", b"\t"]


def workbook(*cells):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for cell in cells:
            sheet.write(*cell)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gzip.compress(bytes(40 * opening.MIB), 6), "unpacks to over 32 MiB"),
        (lambda: workbook(*((n, 0, f"{n}{'a' * 32_000}") for n in range(1100))), "unpacks to"),
        (
            lambda: (
                b"user,start,app\n" + b"".join(b"%d,1773651600,a\n" % n for n in range(100_001))
            ),
            "100,000 people",
        ),
        (lambda: b"," * 2000, "1,000 columns"),
        (lambda: b"start,app\n" + b"\n" * 20_000_000, "20,000,000 rows"),
        (lambda: workbook((0, 0, "a"), (1_000_000, 16_000, "b")), "The limits are"),
        (lambda: b'{"buckets": {"a": {"x": ' + b"[" * 100_000, "nested too deeply"),
        (lambda: b'{"app": ' + b"[" * 100_000, "nested too deeply"),
        (lambda: f"start,app\n{NINE},{'a' * 40_000}".encode(), "32,767 characters"),
    ],
)
def test_limits(tmp_path, make, cause):
    (tmp_path / "file").write_bytes(make())
    with pytest.raises(ForeappError, match=cause):
        read_history(tmp_path / "file")


@pytest.mark.parametrize(
    ("start", "gibibytes", "cause"), [(b"", 1, "1,024 MiB"), (databases.MAGIC, 8, "8 GiB")]
)
def test_a_huge_file_is_refused_unread(tmp_path, start, gibibytes, cause):
    with (tmp_path / "file").open("wb") as file:
        file.write(start)
        file.truncate(gibibytes * 2**30 + 1)
    with pytest.raises(ForeappError, match=f"limit of {cause}"):
        read_history(tmp_path / "file")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.db", b"", "not a SQLite database"),
        ("a.xls", random.Random(0).randbytes(999), "no table that foreapp reads"),
        ("a.json", b'{\n "theme": "dark"\n}', "neither ActivityWatch's export"),
        ("a.json", b'{"buckets": {}}', "no window bucket"),
        ("a.gz", gzip.compress(b"start,app")[:-4], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_wrong_kind_of_file(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ForeappError, match=f"{name}: .*{cause}"):
        read_history(tmp_path / name)


def sample(kind, path):
    plain = plain_csv(path, (0, 9, "a", "x y"), (9, 9, "b"), (20, 3620, "a")).read_bytes()
    table = pl.read_csv(plain, try_parse_dates=True)
    path.unlink()
    if kind == "esrv":
        inputs = {
            "": [(0, "a.exe"), (9000, "b.exe")],
            "Mouse X": [(1, 1), (9, 2)],
            "Mouse Y": [(1, 1)],
        }
        return esrv_run(path, inputs, 0, 9100).read_bytes()
    if kind == "activitywatch":
        return activitywatch_export(
            path,
            bucket("currentwindow", (0, 9, {"app": "chrome", "title": "x"}), (9, 5, {"app": "a"})),
            bucket("afkstatus", (0, 20, {"status": "not-afk"})),
            bucket("web.tab.current", (0, 9, {"url": "https://a.example", "incognito": False})),
        ).read_bytes()
    if kind == "parquet":
        table.write_parquet(path)
        return path.read_bytes()
    return {
        "plain": plain,
        "gzip": gzip.compress(plain, mtime=0),
        "jsonl": table.write_ndjson().encode(),
        "xlsx": workbook((0, 0, str(NINE)), (0, 1, "a")),
        "dates": b"App;Date;Time;Duration\na;12/27/18;1:04:07 PM;00:00:11\nb;01-02-2019;2:00;5s\n",
        "unnamed": b"1,1773651600,5,a.exe,x\n2,1773651610,9,b.exe,y z\n3,1773651620,2,a.exe,x\n",
        "events": b"user,time,app,event\n1,2026-03-16 9:00,a,Opened\n1,2026-03-16 9:01,a,Closed",
        "dump": b"MEASUREMENT_TIME,ID_INPUT,VALUE\n2026-03-16 9:00,1,a.exe\n2026-03-16 9:00,2,x y",
    }[kind]


KINDS = "plain gzip jsonl xlsx parquet dates unnamed events dump esrv activitywatch"


@pytest.mark.filterwarnings("ignore:.*left out")
@pytest.mark.parametrize("kind", KINDS.split())
def test_damaged_files(tmp_path, kind):
    path, rng = tmp_path / "file", random.Random(kind)
    whole = sample(kind, path)
    path.write_bytes(whole)
    assert len(read_history(path))
    filled = [place for place, byte in enumerate(whole) if byte]
    for _ in range(ROUNDS):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            place, piece = rng.choice(filled), rng.choice([b"", *PIECES])
            in_place = kind in ("esrv", "parquet", "xlsx")
            data[place : place + (len(piece) if in_place else rng.choice([0, 1, 3, 12]))] = piece
        path.write_bytes(data)
        try:
            people = dict(read_people(path))
        except ForeappError as error:
            assert str(path) in str(error)
            continue
        for history in people.values():
            edges = [edge for visit in history for edge in visit[:2]]
            assert all(early <= late for early, late in pairwise(edges))
            assert all(visit.app and abs(visit.offset) < 86_400 for visit in history)
