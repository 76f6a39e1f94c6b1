"""Treatment records as service companies export them."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from fracstudio.cli.main import main
from fracstudio.errors import InputError
from fracstudio.formats.reading import ReadOptions, examine, read, read_logs

TEN = datetime(2022, 6, 21, 10, tzinfo=UTC).timestamp()
LAS = "~V\nVERS. 2.0 :\n~W\nWELL. 1H :\n{}~C\n{}\nTR_PRESS.PSI :\nSLUR_RATE.BPM :\nPROP_CON.PPA :\n~A\n{}"
EXPORTS = {
    "units in headings.csv": "Time,Treating Pressure (psi),Slurry Rate (bpm),Prop Conc (ppa)\n"
    "2022-06-21 10:00:00,6000,60,1\n2022-06-21 10:00:01,6000,60,1\n",
    "row of units.csv": "Job Time,Annulus Pressure,Treating Pressure,Clean Rate,Slurry Rate,BH Prop Conc,"
    "Slurry Prop Conc,Slurry Total\n(datetime),(psi),(psi),(bpm),(bpm),(lb/gal),(lb/gal),(bbl)\n"
    "06/21/2022 10:00:00,100,6000,57,60,0.5,1,0\n06/21/2022 10:00:01,100,6000,57,60,0.5,1,1\n",
    "colons.txt": "AcqTime\tTR_PRESS\tSLUR_RATE\tPROP_CON\nmm:dd:yyyy:hh:mm:ss\tpsi\tbbl/min\tPPA\n"
    "06:21:2022:10:00:00\t6000\t60\t1\n06:21:2022:10:00:01\t6000\t60\t1\n",
    "slurry conc.csv": "Time,TR_PRESS (psi),SLUR_RATE (bpm),BH_CONC (ppa),SLURRY_CONC (ppa)\n"
    "2022-06-21 10:00:00,6000,60,0.5,1\n2022-06-21 10:00:01,6000,60,0.5,1\n",
    "date and clock.csv": "Date,Time,Elapsed (min),WHP (kPa),Rate (m3/min),Sand Conc (kg/m3)\n"
    "21/06/2022,10:00:00,0,41368.5,9.5392,119.83\n21/06/2022,10:00:01,0.017,41368.5,9.5392,119.83\n",
    "elapsed first.csv": "Time (min),Date Time (CDT),Pressure (bar),Flow (L/s),Proppant (kg/m3)\n"
    "0,2022-06-21 05:00:00,413.685,158.987,119.83\n0.017,2022-06-21 05:00:01,413.685,158.987,119.83\n",
    "chinese.csv": "时间,套压(MPa),油压(MPa),排量(m³/min),砂浓度(kg/m³)\n"
    "2022-06-21 10:00:00,9,41.3685,9.5392,119.83\n2022-06-21 10:00:01,9,41.3685,9.5392,119.83\n",
    "no units.csv": "Timestamp,Pressure,Rate,Proppant\n2022-06-21 10:00:01,6000,60,1\n2022-06-21 10:00:00,6000,60,1\n",
    "date above.csv": "Well: 1H\nDate: 2022-06-21\n\nTime,Pressure (psi),Rate (bpm),Prop Conc (ppa)\n"
    "10:00:00,6000,60,1\n10:00:01,6000,60,1\n",
    "elapsed.las": LAS.format("DATE. 2022-06-21 10:00:00 : Start\n", "ETIM.S :", "0 6000 60 1\n1 6000 60 1\n"),
    "unix.las": LAS.format("", "TIME.S :", f"{TEN:.0f} 6000 60 1\n{TEN + 1:.0f} 6000 60 1\n"),
    "dated.las": LAS.format("", "TIME. :\nDATE. :", "10:00:00 21-Jun-22 6000 60 1\n10:00:01 21-Jun-22 6000 60 1\n"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_curves(file, name):
    (record,) = read(file(EXPORTS[name], name)).pumping
    assert (record.time.tolist(), record.dated) == ([TEN, TEN + 1], True)
    got = record.rate.in_unit("bbl/min"), record.pressure.in_unit("psi"), record.proppant.in_unit("lb/gal")
    assert [values[0] for values in got] == pytest.approx([60, 6000, 1], rel=1e-4)


def test_a_las_file_of_pump_curves_can_still_be_converted(file, tmp_path):
    path = file(EXPORTS["elapsed.las"], "job.las")
    assert not main(["convert", str(path), str(tmp_path / "out.csv")])
    assert read_logs(path)[0].curve("SLUR_RATE").count == 2


def test_a_column_of_stages_gives_their_times():
    stages = read(Path(__file__).with_name("files") / "pump_curve.csv").stages
    assert [(s.name, (s.start - TEN) / 3600, (s.end - TEN) / 3600) for s in stages] == [("1", 0, 1), ("2", 4, 5.5)]


def test_the_steps_of_a_schedule_are_no_stages(file):
    rows = "".join(f"2022-06-21 10:{minute:02d},60,{minute // 10 + 1}\n" for minute in range(60))
    assert not read(file("Time,Slurry Rate (bpm),Stage\n" + rows)).stages


def test_a_rate_whose_unit_cannot_be_told_is_asked_about(file):
    path = file("Time,Rate\n2022-06-21 10:00:00,12\n2022-06-21 10:00:01,12\n")
    with pytest.raises(InputError, match="Rate needs a unit of rate"):
        read(path)
    assert read(path, ReadOptions(units={"Rate": "bpm"})).pumping[0].rate.unit == "bpm"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Stage,Start,End,Rate (bpm)\n1,2022-06-21 10:00,2022-06-21 11:00,80\n", "stages"),
        ("Stage,Start time,Avg Rate (bpm)\n1,2022-06-21 10:00,80\n", "stages"),
        ("Stage,Start time,Rate (bpm)\n1,2022-06-21 10:00,80\n2,2022-06-21 15:00,80\n", "stages"),
        ("Time,X,Y,Z,Rate (bpm)\n2022-06-21 10:00,1,2,-3000,80\n", "events"),
        ("Date,Oil Rate (bbl/d)\n2022-06-21,800\n2022-06-22,790\n", ""),
    ],
)
def test_other_tables_with_a_rate_are_no_pump_curves(file, text, kind):
    assert examine(file(text)).meanings[0].kind == kind
