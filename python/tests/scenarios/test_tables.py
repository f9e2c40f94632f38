import math

import pytest

from marine_agents.errors import InputError
from marine_agents.tables import Column, parse_time, read_table, write_table

COLUMNS = [Column("time", "time"), Column("north_m", aliases=("y",)), Column("name", "text", may_be_empty=True)]
CLEAN = "time,north_m,name\n2024-01-31T13:45:00,-1.5,Ærø\n2024-02-01T00:00:07,1234.25,\n"
EXPECTED = [[1706708700, -1.5, "Ærø"], [1706745607, 1234.25, ""]]


def with_times(first, second):
    return CLEAN.replace("2024-01-31T13:45:00", first).replace("2024-02-01T00:00:07", second)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " , "),
        CLEAN.replace("time,north_m", "Time,North (m)"),
        CLEAN.replace("north_m", "Y"),
        "Sea trial, day 1\n\n" + CLEAN.replace("Ærø\n", "Ærø\n\n  \n") + ",,\n\n",
        CLEAN.replace("\n", ",\n").replace("name,", "name"),
        CLEAN.replace("-1.5", "\N{MINUS SIGN}15e-1"),
        with_times("31/01/2024 13:45:00", "01/02/2024 00:00:07"),
        with_times("1/31/24 1:45:00 PM", "2/1/24 12:00:07 AM"),
        with_times("31 Jan 2024 13:45:00 UTC", "2024/02/01 00:00:07"),
        with_times("2024-01-31T15:15:00+01:30", "2024-02-01T00:00:07Z"),
        with_times("31.01.2024 08:45:00 -0500", "2024-02-01 00:00:07"),
    ],
)
def test_a_table_as_people_save_it(write, text):
    assert read_table(write("table.csv", text), COLUMNS).to_numpy().tolist() == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("time,north_m,name\n", "no rows"),
        (CLEAN.replace("north_m", "east_m"), "no column named north_m or y"),
        (CLEAN.replace("name", "NORTH_M"), "north_m stands twice"),
        (CLEAN[:-6], "row 3: has 2 cells"),
        (CLEAN.replace("Ærø", '"Ærø'), "quote"),
        ("Title\n" + CLEAN.replace("Ærø\n", "Ærø\n \n\n").replace("1234.25", "inf"), "row 6, column north_m: 'inf'"),
        (CLEAN.replace("1234.25", '"1,234"').replace("-1.5", "2"), "'1,234' may have a decimal comma"),
        (CLEAN.replace(",", ";").replace("-1.5", "-1,5").replace("1234.25", "1.234"), "one decimal mark"),
        (with_times("01/02/2024 13:45:00", "02/02/2024 00:00:07"), "row 2, .* day first or month first"),
        (with_times("31/01/2024 13:45:00", "01/31/2024 00:00:07"), "not a date like the others"),
        (with_times("2024-02-30 13:45:00", "2024-02-01 00:00:07"), "row 2, .*2024-02-30"),
        (with_times("1/31/2024 13:45", "2/1/2024 0:00"), "with seconds"),
    ],
)
def test_a_fault_or_a_doubt_is_named(write, text, message):
    with pytest.raises(InputError, match=f"table.csv.*{message}"):
        read_table(write("table.csv", text), COLUMNS)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(tmp_path, encoding):
    (tmp_path / "table.csv").write_text(CLEAN, encoding)
    with pytest.raises(InputError, match="not UTF-8"):
        read_table(tmp_path / "table.csv", COLUMNS)


@pytest.mark.filterwarnings("error")
def test_a_file_cut_inside_a_letter(tmp_path):
    (tmp_path / "table.csv").write_bytes(CLEAN.encode() + "Æ".encode()[:1])
    with pytest.raises(InputError, match="cut short"):
        read_table(tmp_path / "table.csv", COLUMNS)


def test_a_late_row_settles_the_order_of_all_dates(write):
    rows = "02/01/2024 00:00:00,1,a name that fills the first blocks of the file\n" * 40_000
    table = read_table(write("long.csv", f"time,y,name\n{rows}\n02/13/2024 00:00:00,1,last\n"), COLUMNS)
    assert table.time.iloc[0] == parse_time("2024-02-01 00:00")
    assert (table.index[-1], table["name"].iloc[-1]) == (40_003, "last")


def test_times_may_be_plain_seconds(write):
    columns = [Column("time", "time", or_seconds=True)]
    assert read_table(write("a.csv", "time;x\n0;1\n0,5;1\n"), columns).time.tolist() == [0, 0.5]
    assert read_table(write("b.csv", CLEAN), columns).time.tolist() == [row[0] for row in EXPECTED]


def test_formulas_are_written_as_text_and_read_back(tmp_path):
    names = ["=1+1", "@x", "-a", "'=kept", 'a "b", c', "plain"]
    write_table(tmp_path / "out.csv", {"name": names, "y": [-1.5, 0.1, 2, 3, 4, math.nan]})
    assert (tmp_path / "out.csv").read_text().splitlines()[:2] == ["name,y", '"\'=1+1",-1.5']
    table = read_table(tmp_path / "out.csv", [Column("name", "text"), Column("y", may_be_empty=True)])
    assert table["name"].tolist() == names
    assert table.y.tolist() == pytest.approx([-1.5, 0.1, 2, 3, 4, math.nan], nan_ok=True)
