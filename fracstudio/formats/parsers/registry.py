"""The formats that a file's first bytes or lines tell. A new format is one entry here, and its reader.

Readers that need a large library import it when they are first used.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fracstudio.errors import InputError
from fracstudio.formats import limits
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.parsers.delimited import read_delimited
from fracstudio.formats.parsers.event_reports import read_nonlinloc, read_phases
from fracstudio.formats.parsers.las import read_las
from fracstudio.formats.parsers.las_header import is_las
from fracstudio.formats.parsers.tape_process import read_tape
from fracstudio.formats.parsers.text import decode
from fracstudio.formats.sheet import Sheet
from fracstudio.formats.text_encoding import Encoding
from fracstudio.messages import tr
from fracstudio.progress import Progress

Loaded = tuple[list[Sheet], Encoding]
"""A file's sheets, and its encoding if it has text that needs one."""
_START = 4096


def _workbook(path: Path, options: ReadOptions, progress: Progress) -> Loaded:
    from fracstudio.formats.parsers.workbook import read_workbook

    return read_workbook(path, options, progress), Encoding()


def _xml(path: Path, options: ReadOptions, progress: Progress) -> Loaded:
    from fracstudio.formats.parsers.quakeml import read_quakeml

    return read_quakeml(path, progress), Encoding()


# The storage label, or else the first visible record, which holds the file's header.
_DLIS = rb".{0,240}V1\.\d\dRECORD|.{2,14}\xff\x01.{6}FILE-HEADER"
_BINARY: dict[bytes, Callable[[Path, ReadOptions, Progress], Loaded]] = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": _workbook,
    _DLIS: partial(read_tape, "DLIS"),
    # After any tape mark, a physical record that holds the header of a reel, a tape or a file.
    rb"(\0{8}.{4})?\0[\x3e-\x90].\0[\x80\x82\x84].[ -~]{6}": partial(read_tape, "LIS"),
    rb"\W{0,8}<\0?(\?\0?x\0?m\0?l|(\w+:)?(quakeml|seiscomp))": _xml,
}
_REPORTS = {
    r"(?m)^NLLOC +\"": read_nonlinloc,
    r"\A\s*# *\d{2,4}( +[-+.\w]+){13,} *\n *([A-Za-z#]|\w+ +\S+ +\S+ +[PS]|\Z)": read_phases,
}
_NOT_READ = {
    rb"LASF": tr("a LiDAR point cloud, not a well log"),
    rb"(\xc3[\x40\xf0]\xf1|C[ 0]1 )[^\n]{200}": tr("a SEG-Y file of seismic traces"),
    rb"\d{6}[DRQMV][ \0][^\n]{12}[\x07\xd0-\xff]": tr("a miniSEED file of waveforms"),
    rb"WIS 1\.": tr("a WIS file of Forward"),
    rb"%PDF-": tr("a PDF document"),
    rb"GIF8[79]a": tr("a GIF picture"),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ": tr("a compressed archive"),
    rb"\x89HDF|CDF[\x01\x02]": tr("an HDF5 or NetCDF file"),
    rb"MATLAB \d\.\d MAT": tr("a MATLAB file"),
    rb"PAR1\x15": tr("a Parquet file"),
    rb"SQLite format|\0\x01\0\0Standard (Jet|ACE)": tr("a database"),
    rb"\0\0\x27\x0a": tr("a shapefile"),
    rb"\s*(\[\s*)?\{\s*\"": tr("a JSON file"),
    rb"(?i)\s*<(!doctype html|html)": tr("a web page"),
    rb"GOCAD \w+": tr("a GOCAD file"),
    rb"\s*BEGIN FORMAT": tr("a FracMan file of fractures"),
    rb"(![^\n]*\n)*@[^\n]*, *GRID": tr("a ZMAP+ grid"),
    rb"(?i)(BEGIN IMS.{0,200})?DATA_TYPE +(BULLETIN|EVENT)": tr("an IMS or ISF bulletin"),
    rb" \d{4} [ \d]{4} [ \d]{4} [ \d.]{4}.[LRD][^\n]{57}1\r?\n": tr("a catalog in SEISAN's Nordic format"),
}
_NOT_READ_BY_NAME = {
    ".sgy .segy": "SEG-Y",
    ".sac": "SAC",
    ".ndk": "NDK",
    ".xtf": "XTF",
    ".bit": "BIT",
    ".pds": "PDS",
    ".cgm": "CGM",
    ".zip": "ZIP",
    ".doc .docx": "Word",
    ".ppt .pptx": "PowerPoint",
}
"""Formats with no sure signature. The suffix counts only once the content has proved unreadable."""


def load(path: Path, options: ReadOptions, progress: Progress) -> Loaded:
    """A file's content tells its format, whatever its name."""
    try:
        return _by_content(path, options, progress)
    except InputError:
        for suffixes, name in _NOT_READ_BY_NAME.items():
            if path.suffix.lower() in suffixes.split() and path.is_file():
                raise InputError(
                    tr("By its name it is a {format} file. That format is not read.", format=name)
                ) from None
        raise


def _by_content(path: Path, options: ReadOptions, progress: Progress) -> Loaded:
    size = path.stat().st_size
    if not path.is_file():
        raise InputError(tr("It is a folder.") if path.is_dir() else tr("It is not an ordinary file."))
    with path.open("rb") as file:
        start = file.read(_START)
    (limits.DLIS_BYTES if re.match(_DLIS, start, re.DOTALL) else limits.TEXT_BYTES).check(size)
    for signature, read in _BINARY.items():
        if re.match(signature, start, re.DOTALL):
            return read(path, options, progress)
    if re.match(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*", start):
        raise InputError(tr("It is a picture. Core photographs are imported into a project, as .jpg, .png or .tif."))
    for signature, name in _NOT_READ.items():
        if re.match(signature, start, re.DOTALL):
            raise InputError(tr("It is {format}. That format is not read.", format=name))
    text = decode(path, options.encoding)
    if all(block.text.isspace() for block in text.blocks):
        raise InputError(tr("It is empty."))
    if is_las(text.blocks[0]):
        return read_las(text, progress), text.encoding
    if path.suffix.lower() == ".las":
        raise InputError(tr("It is not a LAS file: no line opens a section with ~."))
    for opening, read_report in _REPORTS.items():
        if re.search(opening, text.blocks[0].text[:_START]):
            return read_report(text.blocks, progress), text.encoding
    return read_delimited(text.blocks, options, progress), text.encoding
