"""Core photographs as users bring them."""

import sqlite3
import struct
import zlib
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import fracstudio as fs
from fracstudio.analyses.aperture.depth_match import runs_of, shifted
from fracstudio.analyses.corrections import with_depth_unit
from fracstudio.analyses.importing import read_files
from fracstudio.errors import InputError
from fracstudio.formats.images.photo_names import depths_in
from fracstudio.formats.images.photo_tiles import pixels_of
from fracstudio.formats.store.salvage import salvage_file
from fracstudio.kinds.images import core_photos, on_log_depth
from fracstudio.kinds.items import converted
from fracstudio.model.project import Project
from fracstudio.model.record import array_digest
from fracstudio.progress import Progress

RED, GREEN, BLUE = (200, 30, 30), (30, 200, 30), (30, 30, 200)


def column(top=RED, base=BLUE):
    """Upright: one colour above another."""
    return np.repeat(np.array([[top], [base]], np.uint8), 300, axis=0).repeat(60, axis=1)


def save(path, pixels=None, **options):
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(column() if pixels is None else pixels).save(path, **options)
    return path


def ends(piece):
    """Which of red, green and blue its top and its base are."""
    first, last = (pixels_of(piece.raster, 0, number) for number in (0, (piece.raster.rows - 1) // 512))
    return "".join("RGB"[pixel.argmax()] for pixel in (first[5, 30], last[-5, 30]))


def only(project):
    (photos,) = core_photos(project.wells[0])
    return photos


@pytest.fixture
def logged(demo):
    return Project((demo.wells[0],))


@pytest.mark.parametrize(
    ("stem", "named"),
    [
        ("3838.00-3839.00", (3838, 3839, "", "")),
        ("3838,5 - 3839,45 m", (3838.5, 3839.45, "m", "")),
        ("3838_50-3839_25m", (3838.5, 3839.25, "m", "")),
        ("Box 12_9850_9853ft_UV", (9850, 9853, "ft", "")),
        ("15_9-19A_Core1_3837m to 3838m", (3837, 3838, "m", "15_9-19A")),
        ("A-1 C2 B14 9850'-9852.5'", (9850, 9852.5, "ft", "A-1")),
        ("007_12.5-13.5", (12.5, 13.5, "", "")),
        ("IMG_20230101_123456", None),
        ("15_9-19 A box 3", None),
        ("3839-3838", None),
        ("9,850-9,853 ft", (9850, 9853, "ft", "")),
        ("9,850.5-9,853.0", (9850.5, 9853, "", "")),
        ("12,500-13,250 m", (12.5, 13.25, "m", "")),
        ("长7-1井 第3筒 2101.35\uff5e2102.20m", (2101.35, 2102.2, "m", "长7-1井")),
        ("2101.35至2102.20", (2101.35, 2102.2, "", "")),
        ("2101,3-2102,2 м", (2101.3, 2102.2, "m", "")),
        ("W1_T3838.0_B3839.0", (3838, 3839, "", "W1")),
        ("map 2019-2020", None),
    ],
)
def test_depths_in_names(stem, named):
    assert depths_in(stem) == named


@pytest.mark.parametrize("suffix", ["jpg", "png", "TIF"])
@pytest.mark.parametrize(("turns", "orientation"), [(0, 1), (1, 1), (1, 6), (2, 3), (3, 8)])
def test_a_column_stands_upright_however_it_was_saved(tmp_path, logged, suffix, turns, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    path = save(tmp_path / f"2450-2451.{suffix}", np.rot90(column(), turns), exif=exif)
    (piece,) = only(fs.import_files(path, into=logged)).columns
    assert (piece.top, piece.base, piece.raster.rows, ends(piece)) == (2450, 2451, 600, "RB")


def test_sixteen_bits_of_grey_keep_their_contrast(tmp_path):
    grey = np.repeat(np.array([[9000], [40000]], np.uint16), 300, axis=0).repeat(60, axis=1)
    pixels = pixels_of(only(fs.import_files(save(tmp_path / "2450-2451.tif", grey))).columns[0].raster, 0, 0)
    assert pixels[0].mean() < 20 and pixels[-1].mean() > 230


def test_feet_are_converted_and_bare_depths_take_the_wells_unit(tmp_path, logged):
    assert only(fs.import_files(save(tmp_path / "8040-8043ft.jpg"), into=logged)).spans[0] == pytest.approx(
        [2450.592, 2451.5064]
    )
    in_feet = Project((converted(logged.wells[0], "ft"),))
    assert only(fs.import_files(save(tmp_path / "8040-8043.jpg"), into=in_feet)).spans.tolist() == [[8040, 8043]]


def test_depths_given_in_metres_stay_when_the_logs_unit_is_corrected(tmp_path, demo):
    (tmp_path / "A-1.csv").write_text("DEPTH (ft),GR\n" + "".join(f"{2450 + n / 2},{50 + n}\n" for n in range(20)))
    (well,) = fs.import_files([tmp_path / "A-1.csv", save(tmp_path / "A-1 2450-2451m.jpg")]).wells
    assert core_photos(with_depth_unit(well, "m"))[0].spans[0] == pytest.approx([2450, 2451])


def test_they_go_to_the_well_in_their_name_or_folder(tmp_path, demo):
    save(tmp_path / "SYN-2 core photos" / "2450-2451.jpg")
    save(tmp_path / "SYN-3_box4_2460-2461.jpg")
    project = fs.import_files(tmp_path, into=demo)
    assert [len(core_photos(well)) for well in project.wells] == [0, 1, 1, 0, 0]


def test_a_table_gives_the_depths_and_the_well(tmp_path, demo):
    save(tmp_path / "IMG_1.jpg")
    save(tmp_path / "IMG_2.jpg", column(GREEN, RED))
    table = tmp_path / "photos.csv"
    table.write_text("Well,File,Top (m),Base (m)\nSYN-2,IMG_2.jpg,2450,2451\nSYN-2,img_1.JPG,2451,2452\n")
    well = fs.import_files(tmp_path, into=demo).wells[1]
    assert [(piece.top, ends(piece)) for piece in core_photos(well)[0].columns] == [(2450, "GR"), (2451, "RB")]
    assert well.intervals == demo.wells[1].intervals
    assert core_photos(fs.import_files(table, into=demo).wells[1])[0].spans.tolist() == [[2450, 2451], [2451, 2452]]


def test_a_row_that_the_table_loses_is_reported_with_the_photographs(tmp_path):
    save(tmp_path / "a.jpg")
    (tmp_path / "list.csv").write_text("File,Top (m),Base (m)\na.jpg,2450,2451\nb.jpg,ca. 2451,2452\n")
    (entry,) = read_files([tmp_path / "list.csv"])
    assert "list.csv: Set aside 1 row with no depth (line 3)." in entry.reading.imported.notes


def test_boxes_are_asked_about_and_marked_once(tmp_path):
    box = np.hstack([column(), column(GREEN, RED), column(BLUE, GREEN)])
    for name in ("2450-2453.jpg", "2453-2456.jpg", "2456-2457.4.jpg"):
        save(tmp_path / name, box)
    with pytest.raises(InputError, match=r"2450-2453.jpg.*box.*--box"):
        fs.import_files(tmp_path)
    photos = only(fs.import_files(tmp_path, box="3"))
    assert photos.spans[:, 0].tolist() == list(range(2450, 2458)) and photos.spans[-1, 1] == 2457.4
    assert [ends(piece) for piece in photos.columns] == ["RB", "GR", "BG"] * 2 + ["RB", "GG"]
    backward = {"box": ".67,0,1,1; 0,0,.33,1", "core_top": "bottom"}
    assert list(map(ends, only(fs.import_files(tmp_path / "2450-2453.jpg", **backward)).columns)) == ["GB", "BR"]
    with pytest.raises(InputError, match=r"2450-2453.jpg.*columns 1 and 2 overlap"):
        fs.import_files(tmp_path / "2450-2453.jpg", box="0,0,.5,1; .3,0,.8,1")


def _claiming(width, height):
    """The start of a PNG of this size."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


@pytest.mark.parametrize(
    ("name", "spoil", "said"),
    [
        ("2451-2452.jpg", lambda content: content[: len(content) * 2 // 3], "cut short"),
        ("2451-2452.jpg", lambda content: b"", "damaged"),
        ("2451-2452.png", lambda content: _claiming(4200, 42_000), "more than 170,000,000 pixels"),
        ("2451-2452.png", lambda content: _claiming(90_000, 900_000), "more than 170,000,000 pixels"),
        ("IMG_0042.jpg", lambda content: content, "no depths"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_come_in(tmp_path, name, spoil, said):
    (tmp_path / name).write_bytes(spoil(save(tmp_path / "2450-2451.jpg").read_bytes()))
    with pytest.raises(InputError, match=f"{name}.*{said}"):
        fs.import_files(tmp_path / name)
    with pytest.warns(UserWarning, match=f"{name}.*{said}"):
        assert len(only(fs.import_files(tmp_path)).columns) == 1


def test_overlapping_columns_are_named_and_both_kept(tmp_path, logged):
    first, second = save(tmp_path / "2450-2451.jpg"), save(tmp_path / "2450.5-2451.5.jpg", column(GREEN))
    once = fs.import_files([first, second], into=logged)
    for project in (once, fs.import_files(second, into=fs.import_files(first, into=logged))):
        (well,) = project.wells
        assert [each.spans.tolist() for each in core_photos(well)] == [[[2450, 2451]], [[2450.5, 2451.5]]]
        assert "2450.5-2451.5.jpg overlaps 2450-2451.jpg" in " ".join(well.notes)
    assert fs.import_files(tmp_path, into=once) is once


def test_they_move_with_their_core_run(tmp_path, logged):
    (samples,) = logged.wells[0].samples
    runs = runs_of(samples)
    for run in runs:
        top = int(samples.depth[run.rows[2]])
        save(tmp_path / f"{top}-{top + 1}.jpg")
    (well,) = fs.import_files(tmp_path, into=logged).wells
    well = replace(well, samples=(shifted(samples, [(runs[0], 1.5), (runs[2], -0.4)]),))
    (photos,) = core_photos(well)
    assert (on_log_depth(photos, well) - photos.spans)[:, 0] == pytest.approx([1.5, 0, -0.4])


def test_real_columns_join_their_logs_and_outlast_their_files(data, tmp_path):
    logs = data / "logs"
    fs.save_project(fs.import_files([logs / "volve_19a_core/15-9-19-A.las", logs / "core_photos"]), tmp_path / "a.frac")
    project = fs.load_project(tmp_path / "a.frac")
    photos = only(project)
    assert len(project.wells) == 1
    assert photos.spans.tolist() == [[3838, 3839], [3839, 3839.97], [3841, 3841.72]]
    original = np.asarray(Image.open(logs / "core_photos/3838.00-3839.00.jpg"), int)[512:1024]
    assert np.abs(pixels_of(photos.columns[0].raster, 0, 1) - original).mean() < 2.5


def test_a_stray_picture_does_not_stop_a_folder(tmp_path):
    (tmp_path / "A-1.csv").write_text("DEPTH (m),GR\n" + "".join(f"{2450 + n / 2},{50 + n}\n" for n in range(20)))
    save(tmp_path / "Plot 2450-2460m.png", np.zeros((600, 400, 3), np.uint8))
    with pytest.warns(UserWarning, match="Plot 2450-2460m.png"):
        (well,) = fs.import_files(tmp_path).wells
    assert well.curves and not well.extras


def test_a_table_gives_each_column_of_a_box_and_names_what_is_missing(tmp_path):
    save(tmp_path / "box.jpg", np.hstack([column(), column(GREEN, RED)]))
    (tmp_path / "list.csv").write_text("Photo,From (ft),To (ft)\nbox,8000,8003\nbox,8010,8013\nlost.jpg,8013,8016\n")
    with pytest.warns(UserWarning, match="lost.jpg"):
        project = fs.import_files(tmp_path, box="2")
    assert project.wells[0].depth_unit == "ft"
    assert [(piece.top, ends(piece)) for piece in only(project).columns] == [(8000, "RB"), (8010, "GR")]


def test_a_damaged_tile_costs_the_project_only_its_photographs(tmp_path, logged):
    project, path = fs.import_files(save(tmp_path / "2450-2451.jpg"), into=logged), tmp_path / "a.frac"
    fs.save_project(project, path)
    with closing(sqlite3.connect(path)) as database, database:
        name = array_digest(only(project).columns[0].raster.packs[0].content)
        database.execute("UPDATE blobs SET content = zeroblob(9) WHERE hash = ?", (name,))
    rest, lost = salvage_file(path, Progress())
    assert len(rest.wells[0].curves) == len(logged.wells[0].curves)
    assert "Core photos" in " ".join(lost)
