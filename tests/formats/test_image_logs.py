"""Image logs from DLIS arrays and from curves of sectors."""

import numpy as np
import pytest
from dliswriter import DLISFile

import fracstudio as fs
from fracstudio.analyses.corrections import with_depth_unit
from fracstudio.errors import InputError
from fracstudio.formats.images.log_tiles import image_log, shades_of, values_of
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.parsers import dlis
from fracstudio.kinds.images import image_logs
from fracstudio.progress import Progress


def whole(image, part=values_of):
    return np.concatenate([part(image, 0, number) for number in range(-(-image.raster.rows // 512))])


def made(values, depth=None, **facts):
    depth = 1000 + 0.01 * np.arange(len(values)) if depth is None else depth
    return image_log("I", depth, values.__getitem__, **facts)


@pytest.fixture
def values():
    """Two beds, a thousandfold apart, each with a texture of a few percent."""
    return np.exp(np.random.default_rng(1).normal(0, 0.03, (1536, 72))) * np.repeat([1, 1, 1000], 512)[:, None]


def test_values_are_kept_closely_and_gaps_stay_empty(values):
    depth = 1000 + 0.01 * np.arange(len(values))
    values[:, 10:14] = np.nan
    logged = np.r_[0:600, 700 : len(values)][::-1]
    image = made(values[logged], depth[logged].round(3))
    values[600:700] = np.nan
    assert (image.top, image.base) == pytest.approx((999.995, 1015.355))
    assert np.array_equal(np.isnan(whole(image)), np.isnan(values))
    assert np.nanmean(np.abs(whole(image) / values - 1)) < 0.001


def test_static_contrast_tells_beds_apart_and_dynamic_shows_the_texture_of_each(values):
    image = made(values)
    static, dynamic = ([shades_of(image, kind, 0, n)[150:350] for n in (0, 2)] for kind in ("static", "dynamic"))
    assert static[0].max() <= static[1].min()
    assert [each.mean() for each in dynamic] == pytest.approx([128, 128], abs=6)
    assert all(each.std() > 55 for each in dynamic)
    conductivity = made(1 / values, dark_is_high=True)
    assert np.abs(shades_of(conductivity, "static", 0, 2)[150:350] - static[1].astype(int)).mean() < 3


def test_a_stray_depth_is_refused_before_any_work(values):
    with pytest.raises(InputError, match="rows"):
        made(values, np.r_[0.01 * np.arange(len(values) - 1), 1e9])


@pytest.fixture
def tape(tmp_path, values):
    """Logged upward in tenths of an inch, with a waveform beside the image."""
    file = DLISFile()
    logical = file.add_logical_file()
    logical.add_origin("ORIGIN", well_name="A-1")
    image = values.astype(np.float32)
    image[:, 5] = -9999
    channels = [
        logical.add_channel("TDEP", data=(1_200_000.0 + np.arange(len(values)))[::-1].copy(), units="0.1 in"),
        logical.add_channel("GR", data=np.linspace(40, 90, len(values)), units="gAPI"),
        logical.add_channel("FMI_STAT", data=image[::-1].copy(), units="mS/m", long_name="Image, oriented to north"),
        logical.add_channel("WF1", data=np.ones((len(values), 64), np.float32), long_name="Waveform amplitude"),
    ]
    logical.add_frame("MAIN", channels=channels, index_type="BOREHOLE-DEPTH")
    file.write(tmp_path / "a.dlis", output_chunk_size=2**20)
    return tmp_path / "a.dlis"


def test_a_dlis_array_is_an_image_log(tape, values, tmp_path):
    fs.save_project(fs.import_files(tape), tmp_path / "a.frac")
    (well,) = fs.load_project(tmp_path / "a.frac").wells
    (image,) = image_logs(well)
    assert (image.name, image.reference, image.reference_assumed, image.dark_is_high) == ("FMI_STAT", "north", 0, 1)
    assert (well.depth_unit, image.top + image.step / 2, image.step) == (
        "ft",
        pytest.approx(10_000),
        pytest.approx(1 / 120),
    )
    assert np.isnan(whole(image)[:, 5]).all()
    assert np.nanmean(np.abs(whole(image) / values - 1)) < 0.001
    assert "WF1" in " ".join(well.notes)


def test_a_frame_is_read_in_pieces(tape, monkeypatch):
    monkeypatch.setattr(dlis, "BYTES_AT_ONCE", 50_000)
    (sheet,), _ = dlis.read_dlis(tape, ReadOptions(), Progress())
    assert sheet.table["GR"].values == pytest.approx(np.linspace(40, 90, 1536))


def _las(path, names, unit, about):
    curves = "".join(f"{name}.{unit} : {about}\n" for name in names)
    rows = "".join(f"{100 + n / 10} {' '.join(str(2 + k / 100) for k in range(len(names)))}\n" for n in range(30))
    path.write_text(f"~V\nVERS. 2.0 :\nWRAP. NO :\n~W\nNULL. -999.25 :\nWELL. A-1 :\n~C\nDEPT.m :\n{curves}~A\n{rows}")
    return path


@pytest.mark.parametrize(
    ("pattern", "numbers", "unit", "about", "is_image"),
    [
        ("ROSI[{}]", range(16), "g/cm3", "", True),
        ("AMP_{:03}", range(0, 360, 10), "mV", "", True),
        ("S{}", range(1, 9), "API", "Sector", True),
        ("BIN{}", range(1, 9), "v/v", "T2 bin", False),
        ("R{}", range(1, 11), "ohm.m", "Array resistivity", False),
        ("RLA{}", range(1, 9), "ohm.m", "Laterolog mode", False),
        ("RES{}", range(1, 9), "ohm.m", "", False),
        ("C{}", range(1, 17), "mS/m", "", False),
        ("RES{}", range(56), "ohm.m", "", True),
        ("START{}", range(1, 9), "ms", "", False),
        ("S{}", range(16), "", "Static image, main pass up", True),
        ("ARI{}", range(1, 13), "ohm.m", "Azimuthal laterolog", True),
        ("AMP[{}]", range(30), "v/v", "", False),
        ("AMP_DIST[{}]", range(30), "", "", False),
        ("WAVE[{}]", range(64), "mV", "Amplitude", False),
        ("ECHO{}", range(64), "mV", "Echo amplitude", False),
        ("ROSI{}", [*range(5), *range(6, 16)], "g/cm3", "", False),
    ],
)
def test_which_numbered_curves_are_sectors(tmp_path, pattern, numbers, unit, about, is_image):
    (well,) = fs.import_files(_las(tmp_path / "a.las", list(map(pattern.format, numbers)), unit, about)).wells
    assert len(well.curves) == len(numbers)
    assert len(image_logs(well)) == is_image
    for image in image_logs(well):
        assert whole(image)[0] == pytest.approx(2 + np.arange(len(numbers)) / 100)
        assert image.reference_assumed and "high side" in " ".join(well.notes)


def test_a_real_density_image_starts_at_the_high_side_and_turns_right(data):
    path = data / "logs/p11_a_02/P11-A-02_2200-2450m.las"
    project = fs.import_files(path)
    (well,) = project.wells
    density, gamma = image_logs(well)
    assert [(each.name, each.raster.columns) for each in (density, gamma)] == [("ABDC", 16), ("GRAS", 8)]
    assert (density.reference, density.reference_assumed) == ("high side", False)
    # The tool also gives the four quadrants, which say independently where each sector lies.
    sectors = whole(density)
    for quarter, letter in enumerate("URDL"):
        either_side = sectors[:, [4 * quarter - 1, 4 * quarter]].mean(axis=1)
        misfit = {each: np.nanstd(well.curve(f"ABDC{each}M").values - either_side) for each in "URDL"}
        assert min(misfit, key=misfit.get) == letter
    assert fs.import_files(path, into=project) is project


def test_an_image_in_feet_stays_in_place_when_the_unit_of_a_namesake_file_is_corrected(tmp_path):
    (tmp_path / "second").mkdir()
    logs = _las(tmp_path / "a.las", ["GR"], "gAPI", "")
    sectors = _las(tmp_path / "second/a.las", [f"ROSI[{number}]" for number in range(16)], "g/cm3", "")
    sectors.write_text(sectors.read_text().replace("DEPT.m", "DEPT.ft"))
    (well,) = fs.import_files(sectors, into=fs.import_files(logs)).wells
    corrected = with_depth_unit(well, "ft")
    (image,) = image_logs(corrected)
    assert image.top + image.step / 2 == pytest.approx(100) == corrected.curve("ROSI[0]").depth[0]
