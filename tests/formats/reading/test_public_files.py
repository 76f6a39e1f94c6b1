import logging
import warnings

import lasio
import numpy as np
import pytest

from fracstudio import InputError, read_events, read_logs
from fracstudio.formats.reading import examine, read


@pytest.mark.parametrize(
    ("name", "well", "rows", "curves"),
    [
        ("las_quirks/Wellington_KGS-1-32-wDST2_LASv3.las", "Wellington KGS 1-32", 9341, 37),
        ("las_quirks/F03-02.las", "F/3-2", 14069, 12),
        ("p135_survey/P-135_out.LAS", "Eastrock Lauren #1", 4951, 22),
        ("volve_19a_core/15_9-19.csv", "15_9-19", 4101, 17),
        ("daqing/raw/太23.csv", "太23", 727, 9),
        ("chinese_exports/shu42-28.txt", "shu42-28", 560, 11),
        ("dlis/BASIC_FILE.dlis", "VALHALLA NORTH 1", 649, 4),
    ],
)
def test_logs(data, name, well, rows, curves):
    (found,) = read_logs(data / "logs" / name)
    frame = found.to_frame()
    assert (found.name, frame.shape) == (well, (rows, curves))
    assert frame.index.is_monotonic_increasing
    assert not frame.isin([-999, -999.25, -9999]).any(axis=None)


@pytest.mark.parametrize(
    ("name", "events", "rows", "depth"),
    [
        ("toc2me/ToC2ME.xlsx", 21619, 21619, 3714),
        ("toc2me/Catalog_Eaton2018_SRL.csv", 4083, 4083, 3613),
        ("toc2me/Catalog_Igonin2020_Beamforming.csv", 18040, 18040, 2204.8),
        ("toc2me/Catalog_Rodriguez-Pradilla2019_PhDThesis.csv", 10514, 10691, 4760.8),
        ("forge2022/forge2022_all_triggers.csv", 7431, 22132, 2579.218),
        ("pnr2/pnr2_stages1-4.csv", 14086, 14087, 2114.81),
        ("calaveras/hypoDD.reloc", 308, 308, 5799),
        ("st_leonard/hypoDD_StLeonard.txt", 314, 314, 7079),
        ("spanish_springs/out.growclust_cat", 734, 1616, 7737),
        ("bedretto2023/catalog_data2023-03-14T11-00_2023-03-14T20-50.xml", 468, 468, -1369.904047),
    ],
)
def test_catalogs(data, name, events, rows, depth):
    catalog = read_events(data / "events" / name)
    assert (catalog.size, catalog.source_count) == (events, rows)
    assert -catalog.xyz[0, 2] == pytest.approx(depth)
    assert np.isfinite(catalog.time).all()
    assert np.isfinite(catalog.magnitude).any()


def test_every_curve_with_a_family_converts_to_plausible_values(data):
    plausible = {
        "sonic": (40, 200),
        "neutron": (0, 0.7),
        "density": (1.5, 3),
        "caliper": (5, 25),
        "core_porosity": (0, 0.5),
    }
    checked = 0
    for path in (data / "logs").rglob("*.*"):
        for well in examine(path).imported.wells if "lasio_examples" not in path.parts else ():
            tables = [part.table for part in (*well.samples, *well.intervals)]
            for column in (*well.curves, *(column for table in tables for column in table.columns)):
                values = column.standard()[column.present]
                if column.family in plausible and len(values):
                    low, high = plausible[column.family]
                    assert low <= np.median(values) <= high, (path.name, column.name)
                    checked += 1
    assert checked > 100


def test_tables(data):
    logs = data / "logs"
    assert read_logs(logs / "daqing/raw/litho-seg.csv", encoding="gbk")[0].name == "太23"
    assert read(logs / "volve_19a_core/15_9-19A-CORE.csv").wells[0].samples[0].table["CPOR"].present.sum() == 593
    for name in ("layers.csv", "calculation_data.xls"):
        (layers,) = read(logs / "oil_layers" / name).wells[0].intervals
        assert sorted(np.unique(layers.labels, return_counts=True)[1]) == [53, 60, 138]
    with pytest.raises(InputError, match="indexed by time"):
        read(logs / "dlis/206_05a-_3_DWL_DWL_WIRE_258276498.DLIS")


def test_lasios_examples_have_lasios_values(data, caplog):
    caplog.set_level(logging.ERROR, "lasio")
    compared = 0
    for path in sorted((data / "logs/lasio_examples").rglob("*.las")):
        reading = examine(path)
        if reading.problem or not (well := reading.imported.wells[0]).curves or "Error" in path.name:
            continue
        try:
            with warnings.catch_warnings(action="ignore"):
                theirs = [curve.data for curve in lasio.read(path).curves]
        except Exception:
            continue
        if any(values.dtype.kind != "f" for values in theirs) or path.name == "null_policy_ind.las":
            continue
        order = np.argsort(theirs[0], kind="stable")
        expected = np.where(np.equal(theirs, -999.25), np.nan, theirs)[:, order]
        np.testing.assert_array_equal([well.depth, *(curve.values for curve in well.curves)], expected, path.name)
        compared += 1
    assert compared >= 80
