import gzip
import io
import json
from datetime import datetime, timedelta
from itertools import pairwise

import polars as pl
import pytest
import xlsxwriter

from foreapp import ForeappError, Visit, read_history
from foreapp.importers import read_people
from tests.support.sources import NINE, at, brief, plain_csv

CLEAN = """start,end,app,title
2026-03-16 09:00:00,2026-03-16 09:01:00,editor,Café menu
2026-03-16 09:01:00,2026-03-16 09:01:30,mail,"Re: a, b; c"
2026-03-16 13:00:00,2026-03-16 13:00:10,editor,Notes on the plan
"""
T = NINE.timestamp()
VISITS = [
    Visit(T, T + 60, 0, "editor", "Café menu"),
    Visit(T + 60, T + 90, 0, "mail", "Re: a, b; c"),
    Visit(T + 14_400, T + 14_410, 0, "editor", "Notes on the plan"),
]
HEADER, *LINES = CLEAN.splitlines(keepends=True)


@pytest.fixture
def read(tmp_path):
    def read(content, timezone="UTC", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_history(path, timezone=timezone, **options).visits

    return read


@pytest.mark.parametrize(
    "start",
    [
        "2026-03-16 오후 1:00:00",
        "2026/3/16 下午 01:00:00",
        "2026/3/16 PM 01:00:00",
        "16/03/2026 1:00:00 p. m.",
        "16.3.2026 13.00.00",
        "2026-03-16_13-00-00",
        "20260316_130000",
        "1:00:00 PM 3/16/2026",
        "2026-03-16 13:00:00:000",
        "2026-03-16 14:00:00 +0100 CET",
        "2026-03-16 14:00:00 CET",
        "3/16/2026 6:00:00 AM PDT",
        "Mon Mar 16 09:00:00 EDT 2026",
        "Mon Mar 16 2026 14:00:00 GMT+0100 (Central European Standard Time)",
    ],
)
def test_rarer_spellings_of_one_in_the_afternoon(read, start):
    assert brief(read(f"start;app;duration\n{start};a;5\n")) == [(14_400, 14_405, "a")]


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("Total Duration", "0:01:30"),
        ("Active minutes", "1.5"),
        ("time_in_foreground_ms", "90000"),
        ("hours", "0.025"),
        ("duration_us", "90000000"),
        ("closed_at", at(90)),
        ("end_date", at(90)),
    ],
)
def test_other_names_for_the_end(read, column, value):
    assert brief(read(f"start,app,{column}\n{NINE},a,{value}\n")) == [(0, 90, "a")]


def test_a_word_for_no_value_is_an_empty_cell(read):
    rows = f"{NINE},NaT,a\n{at(5)},{at(7)},NaN\n{at(7)},{at(9)},b\n"
    assert brief(read("start,end,app\n" + rows)) == [(0, 5, "a"), (7, 9, "b")]


def test_a_pollers_other_columns_are_no_lengths_or_people(read):
    rows = (f"{at(n)},{n}.5,{'ab'[n // 5]},{n + 100}\n" for n in range(10))
    visits = read("timestamp,user,app_id,elapsed\n" + "".join(rows))
    assert brief(visits) == [(0, 5, "a"), (5, 10, "b")]


def test_one_closing_word_does_not_make_a_log_of_events(read):
    rows = f"{NINE},a,switch\n{at(9)},b,stop\n"
    assert brief(read("time,app,action\n" + rows)) == [(0, 9, "a"), (9, 9, "b")]


def test_a_spreadsheets_length_of_over_a_day(read):
    assert brief(read(f"start,app,duration\n{NINE},a,1900-01-01 01:00:00")) == [(0, 90_000, "a")]


@pytest.mark.parametrize("column", ["participant", "Subject"])
def test_people_may_be_numbered_with_a_point(read, column):
    rows = f"{column},start,app,duration\n1.1,{NINE},a,5\n1.2,{NINE},b,5\n"
    assert brief(read(rows, person="1.2")) == [(0, 5, "b")]


def test_presence_is_no_app(read):
    usage = f"Name,Start,End\nActive,{NINE},{at(5)}\nAway,{at(5)},{at(9)}\n"
    assert read(usage) == []
    kinds = {"a": "AppTrackItem", "ONLINE": "StatusTrackItem"}
    times = {"beginDate": T * 1000, "endDate": T * 1000 + 5000}
    items = [{"app": app, "taskName": kind, **times} for app, kind in kinds.items()]
    assert brief(read(json.dumps(items))) == [(0, 5, "a")]


@pytest.mark.parametrize("written", ["WINWORD.EXE", r"C:\Program Files\WINWORD.EXE"])
def test_only_the_plain_csv_keeps_a_programs_name_as_written(read, written):
    row = f"{NINE},{at(5)},{written}\n"
    assert read("start,end,process\n" + row)[0].app == "WINWORD.exe"
    assert read("start,end,app\n" + row)[0].app == written


@pytest.mark.filterwarnings("ignore:.*left out")
def test_damaged_parquet_gives_one_error_and_prints_nothing(read, capfd):
    file = io.BytesIO()
    table = pl.DataFrame({"start": [str(at(n)) for n in range(50)], "app": ["a", "b"] * 25})
    table.write_parquet(file, compression="uncompressed")
    whole, errors = file.getvalue(), set()
    for place in range(4, 40):
        try:
            read(whole[:place] + b"\x7f" + whole[place + 1 :])
        except ForeappError as error:
            errors.add(str(error).rpartition(": ")[2])
    assert "the Parquet file is damaged or cut short." in errors
    assert capfd.readouterr().err == ""


def respelled(spell, header=HEADER):
    rows = (
        f'"{spell(at(v.start - T))}","{spell(at(v.end - T))}",{v.app},"{v.title}"\n' for v in VISITS
    )
    return header + "".join(rows)


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace("a; b", "a, b"),
    "tabs": CLEAN.replace(",", "\t").replace("a\t b", "a, b").replace('"', ""),
    "spaces": CLEAN.replace(",", ", ").replace(",  ", ", "),
    "unquoted comma": CLEAN.replace('"', ""),
    "capitals": " Start Time,END_TIME,Application ,Window Title\n" + "".join(LINES),
    "an app in capitals": CLEAN.replace("editor,Notes", "EDITOR,Notes"),
    "unknown names": "Von,Bis,Programm,Titel\n" + "".join(LINES),
    "no header": "".join(LINES),
    "columns reversed": "".join(
        f'"{v.title}",{v.app},{int(v.end)},{int(v.start)}\n' for v in VISITS
    ),
    "newest first": HEADER + "".join(reversed(LINES)),
    "title rows": "My usage\nExported,2026-04-01 10:00\n\n" + CLEAN,
    "title rows over unknown names": "Bericht\n\nVon,Bis,Programm,Titel\n" + "".join(LINES),
    "excel hint": "sep=,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "decomposed": CLEAN.replace("é", "e\N{COMBINING ACUTE ACCENT}"),
    "power cut": CLEAN.replace("menu\n", "menu\n" + "\0" * 4096),
    "gzip": gzip.compress(CLEAN.encode()),
    **{
        form: respelled(lambda moment, form=form: moment.strftime(form))
        for form in (
            *("%d/%m/%Y %H:%M:%S", "%m/%d/%y %I:%M:%S %p", "%d.%m.%Y, %H:%M:%S,000"),
            *("%Y/%m/%d %H:%M:%S UTC", "%FT%T.%f000Z", "%d-%b-%Y %H:%M:%S", "%Y%m%dT%H%M%SZ"),
            *("%B %d, %Y at %I:%M:%S %p", "%a, %d %b %Y %T +0000", "%a %b %d %T %Y"),
        )
    },
    "unix seconds": respelled(lambda moment: int(moment.timestamp())),
    "unix nanoseconds": respelled(lambda moment: int(moment.timestamp()) * 10**9),
    "spreadsheet days": respelled(lambda moment: moment.timestamp() / 86_400 + 25_569),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(read, way):
    assert read(SAVED[way]) == VISITS


def test_a_footer_is_reported(read):
    with pytest.warns(UserWarning, match="2 of its rows, with no readable time"):
        assert read(CLEAN + "Total,,,3\nMade by a tracker\n") == VISITS


def test_parquet_json_and_xlsx(read, tmp_path):
    table = pl.read_csv(CLEAN.encode(), try_parse_dates=True)
    table.write_parquet(tmp_path / "a")
    with xlsxwriter.Workbook(tmp_path / "b") as book:
        book.add_worksheet("About").write(0, 0, "My usage")
        table.write_excel(book, "Usage", position="B3")
    saved = [(tmp_path / name).read_bytes() for name in "ab"]
    for content in (*saved, table.write_ndjson(), table.write_json()):
        assert read(content) == VISITS


def test_a_stray_quote_swallows_no_row(read):
    text = CLEAN.replace("Café menu", '"Café menu').replace("the plan", 'a 5" disk')
    assert [v.title for v in read(text)] == ['"Café menu', "Re: a, b; c", 'Notes on a 5" disk']


def test_plain_rows_are_kept_as_they_are(read):
    start = "2026-03-16T14:30:00+05:30"
    rows = [(start, "Zoom.exe"), (start, "b"), (start, "b"), ("2026-03-16T15:30:00+05:30", "a")]
    text = "start,end,app,title\n" + "".join(f"{start},{end},{app},\n" for end, app in rows)
    instants = [Visit(T, T, 19_800, app) for app in ("Zoom.exe", "b", "b")]
    assert read(text, None) == [*instants, Visit(T, T + 3600, 19_800, "a", None, False)]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Duration", "0:01:30"),
        ("duration", "90"),
        ("Duration (ms)", "90000"),
        ("minutes", '"1,5"'),
        ("usage", "1m 30s"),
        ("usage", '"1 minute, 30 seconds"'),
        ("usage", "0 Std. 1 Min. 30 Sek."),
        ("usage", '"0,025 Stunden"'),
        ("usage", "P0DT1M30S"),
        ("usage", "00h:01m:30s"),
        ("usage", '"0 days, 0:01:30"'),
        ("duration_ms", '"90,000.0"'),
        ("duration_ms", '"90.000,0"'),
        ("duration_ms", "90\xa0000"),
    ],
)
def test_durations(read, name, value):
    assert brief(read(f"time,app,{name}\n2026-03-16 09:00,a,{value}\n")) == [(0, 90, "a")]


def test_a_duration_is_found_by_its_content(read):
    rows = ((0, 50, "a"), (60, 7, "b"), (70, 20, "a"), (95, 3, "c"))
    text = "".join(
        f"{n},{at(start)},{length},{app}\n" for n, (start, length, app) in enumerate(rows)
    )
    assert brief(read(text)) == [(start, start + length, app) for start, length, app in rows]


def test_a_row_goes_on_after_a_shorter_one_inside_it(tmp_path):
    path = plain_csv(
        tmp_path / "a.csv", (0, 100, "a"), (10, 20, "b"), (30, 30, "c"), (90, 120, "d")
    )
    assert [f"{app}{start:g}-{end:g}" for start, end, app in brief(read_history(path))] == [
        *("a0-10", "b10-20", "a20-30", "c30-30", "a30-90", "d90-120")
    ]


def test_a_power_cut_loses_only_the_line_that_it_tore(read):
    with pytest.warns(UserWarning, match="1 of its rows"):
        assert read(CLEAN.replace("menu\n", "menu\n2026-0" + "\0" * 99)) == VISITS


def test_a_date_column_serves_an_end_past_midnight(read):
    text = "Date,Start,End,Program\n16/03/2026,23:59:00,00:01:00,a\n"
    assert brief(read(text)) == [(53_940, 54_060, "a")]


def test_day_and_month_are_never_guessed(read):
    text = "start,app,duration\n03/04/2026 09:00,a,5\n"
    with pytest.raises(ForeappError, match=r"table.csv: .*'03/04/2026'.*--date-order"):
        read(text)
    later = read(text, date_order="dmy")[0].start - read(text, date_order="mdy")[0].start
    assert later == timedelta(days=30).total_seconds()


def test_tockler(read):
    text = """App;Type;Title;Begin;End
b;AppTrackItem;x;6-3-2026 09:00;6-3-2026 09:02
ONLINE;StatusTrackItem;online;6-3-2026 09:00;6-3-2026 10:00
c;AppTrackItem;x;6-3-2026 09:00;6-3-2026 09:00
a;AppTrackItem;x;6-3-2026 08:59;6-3-2026 09:00
"""
    day = -10 * 86_400
    assert brief(read(text)) == [(day - 60, day, "a"), (day, day, "c"), (day, day + 120, "b")]


def test_manictime(read):
    text = '"Name","Start","End","Duration","Process"\n'
    text += '"Inbox","3/16/2026 9:00:00 AM","3/16/2026 10:00:00 AM","1:00:00","Outlook"\n'
    assert read(text) == [Visit(T, T + 3600, 0, "Outlook", "Inbox")]


def test_polls_become_visits_and_sleep_a_gap(read):
    polls = [(s, "a" if s < 10 else "b") for s in (*range(20), *range(9000, 9005))]
    text = "timestamp,process,app_id,battery\n" + "".join(
        f"{at(s)},{s % 7},{a},90\n" for s, a in polls
    )
    assert brief(read(text)) == [(0, 10, "a"), (10, 20, "b"), (9000, 9005, "b")]


def test_a_switch_lasts_to_the_next_but_not_overnight(read):
    switches = ((0, "a.exe"), (10, "LockApp.exe"), (50, "A.EXE"), (40_000, "b.exe"))
    visits = read("".join(f"{at(seconds)},{app}\n" for seconds, app in switches))
    assert brief(visits) == [(0, 10, "a.exe"), (50, 3650, "a.exe"), (40_000, 40_000, "b.exe")]
    assert [visit.end_known for visit in visits] == [True, False, False]


def test_an_esrv_dump_of_many_inputs(read):
    samples = [(0, 3, "My page"), (0, 4, "a.exe"), (0, 6, 182), (0, 5, "Frame")]
    samples += [(9, 3, "Missing String."), (9, 4, "b.exe"), (20, 4, "Unable To Open Process")]
    rows = "".join(f"{at(s):%F %T},{number},{value},0\n" for s, number, value in samples)
    visits = read("MEASUREMENT_TIME,ID_INPUT,VALUE,PRIVATE_DATA\n" + rows, "+01:00")
    assert visits == [
        Visit(T, T + 9, 3600, "a.exe", "My page"),
        Visit(T + 9, T + 20, 3600, "b.exe"),
    ]


def test_lsapp_gives_a_history_for_each_person(tmp_path):
    events = [(0, 0, "a", "Opened"), (1, 1, "c", "Opened"), (0, 2, "a", "User Interaction")]
    events += [(0, 5, "a", "Closed"), (0, 9, "b", "Opened"), (0, 10, "a", "Closed")]
    events += [(1, 11, "c", "Closed"), (0, 12, "b", "Broken")]
    text = "user_id\tsession_id\ttimestamp\tapp_name\tevent_type\n"
    text += "".join(f"{who}\t1\t{at(s)}\t{app}\t{event}\n" for who, s, app, event in events)
    path = tmp_path / "lsapp.tsv.gz"
    path.write_bytes(gzip.compress(text.encode()))
    people = {name: brief(history) for name, history in read_people(path)}
    assert people == {"0": [(0, 5, "a"), (9, 12, "b")], "1": [(1, 11, "c")]}
    assert brief(read_history(path, person="1")) == people["1"]
    with pytest.raises(ForeappError, match=r"holds 2 people.*'0', '1'.*person="):
        read_history(path)


def test_the_repeated_hour_stays_in_order(read):
    clocks = ["01:50", "02:10", "02:50", "02:05", "02:55", "03:10"]
    rows = (f"2026-10-25 {start},2026-10-25 {end},a\n" for start, end in pairwise(clocks))
    visits = read("begin,end,app\n" + "".join(rows), "Europe/Paris")
    assert [(v.end - v.start) / 60 for v in visits] == [20, 40, 15, 50, 15]
    assert [visit.offset for visit in visits] == [7200, 7200, 7200, 3600, 3600]
    assert visits[0].start == datetime.fromisoformat("2026-10-25T01:50+02:00").timestamp()


def test_columns_can_be_named(read):
    text = "x,y,z,w\n2026-03-16 09:00,ann,a,t\n2026-03-16 09:01,bob,b,u\n"
    with pytest.raises(ForeappError, match="--column app=NAME"):
        read(text)
    assert [visit.app for visit in read(text, columns={"app": "Z"})] == ["a", "b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("a,b\nc,d\n", "no column was found for the start"),
        ("start,app\nsoon,a\n", "'soon', which cannot be read"),
        ("date,app,minutes\n2026-03-16,a,5\n", "no column was found for the start"),
        ("start,app\n2026-03-16,a\n", "days with no time"),
        ("start,app\n09:00,a\n", "have no date"),
        ("start,app\n2026-03-16 09:00,\n", "no row can be used: 1 with no app"),
        ("start,app\n1970-01-01 00:00,a\n", "no row can be used"),
        ("start,app,duration\n2026-03-16 09:00,a,1:30\n", "hours and minutes, or minutes"),
        ("start,app,duration\n2026-03-16 09:00,a,50000\n2026-03-16 09:01,b,900\n", "duration_ms"),
        ("start;app;duration\n2026-03-16 09:00;a;1,234\n", "thousands or decimals"),
        ("start,end,app\n2026-03-16 09:01,2026-03-16 09:00,a\n", "ending before they start"),
        ("at,app,x,y\n2026-03-16 09:00,a,1,2\n", "a signal other than visits"),
    ],
)
def test_the_message_names_the_file_and_the_cause(read, content, cause):
    with pytest.raises(ForeappError, match=f"table.csv: .*{cause}"):
        read(content)


def test_a_folder_is_one_person_unless_its_files_disagree(tmp_path):
    plain_csv(tmp_path / "logs/one.csv", (0, 10, "a"), (10, 20, "b"))
    plain_csv(tmp_path / "logs/two.csv", (10, 20, "b"), (20, 30, "c"))
    assert brief(read_history(tmp_path / "logs")) == [(0, 10, "a"), (10, 20, "b"), (20, 30, "c")]
    plain_csv(tmp_path / "logs/other.csv", (3, 12, "x"), (12, 25, "y"))
    with pytest.raises(ForeappError, match="two people's"):
        read_history(tmp_path / "logs")


@pytest.mark.parametrize(
    "starts",
    [
        ("24-03-14 09:00:00Z", "24-03-15 09:00:00Z"),
        ("14-03-24 09:00:00Z", "15-03-24 09:00:00Z"),
        ("732099600", "732186000"),
    ],
)
def test_short_years_and_apples_epoch(tmp_path, starts):
    rows = "".join(f"{start},mail,60\n" for start in starts)
    (tmp_path / "log.csv").write_text(f"start,app,duration\n{rows}")
    assert [visit.start for visit in read_history(tmp_path / "log.csv")] == [1710406800, 1710493200]


def test_daily_totals_are_not_read_as_clock_times(tmp_path):
    def read(*times):
        days = ["2026-03-16,mail", "2026-03-16,editor", "2026-03-17,mail", "2026-03-17,editor"]
        rows = "".join(f"{day},{time}\n" for day, time in zip(days, times, strict=True))
        (tmp_path / "log.csv").write_text(f"Date,App,Time\n{rows}")
        return read_history(tmp_path / "log.csv")

    assert len(read("09:10:00", "09:25:00", "08:55:00", "09:30:00")) == 4
    with pytest.raises(ForeappError, match="total for a day"):
        read("01:10:00", "00:25:00", "00:55:00", "04:30:00")


def test_a_unit_is_never_guessed_from_its_first_letter(read):
    with pytest.raises(ForeappError, match="2 months"):
        read("start,app,duration\n2026-03-16 09:00,a,2 months\n")


def test_a_zone_name_with_several_meanings_is_refused(read):
    with pytest.raises(ForeappError, match="CST is the name of several"):
        read("start,app\n2026-03-07 09:00 CST,a\n2026-03-09 09:00 CDT,b\n")


def test_ends_and_durations_are_counted_back(read):
    text = "End time,App,Duration\n2026-03-29 03:10,a,1200\n2026-03-29 03:15,b,60\n"
    change = datetime.fromisoformat("2026-03-29T03:00+02:00").timestamp()
    spans = [(v.start - change, v.end - change, v.app) for v in read(text, "Europe/Paris")]
    assert spans == [(-600, 600, "a"), (840, 900, "b")]


@pytest.mark.parametrize(
    ("clocks", "minutes"),
    [
        (["02:50", "02:05"], [50, 65]),
        (["02:05", "02:50", "01:40"], [-20, 50, 65]),
        (["03:10", "02:05", "02:50"], [50, 65, 130]),
    ],
)
def test_a_few_rows_around_the_repeated_hour(read, clocks, minutes):
    rows = "".join(f"2026-10-25 {clock},a,1\n" for clock in clocks)
    visits = read(f"start,app,duration\n{rows}", "Europe/Paris")
    two = datetime.fromisoformat("2026-10-25T02:00+02:00").timestamp()
    assert [(visit.start - two) / 60 for visit in visits] == minutes


@pytest.mark.parametrize("column", ["duration_std", "usage_segment"])
def test_a_word_in_a_columns_name_is_not_taken_for_a_unit(read, column):
    text = f"start,app,{column}\n2026-03-16 09:00,a,3\n2026-03-16 09:10,b,4\n"
    assert brief(read(text)) == [(0, 600, "a"), (600, 600, "b")]


def test_a_duration_column_called_d_is_in_seconds(read):
    visits = read("start,app,d\n2026-03-16 09:00,a,90\n", columns={"duration": "d"})
    assert brief(visits) == [(0, 90, "a")]
