"""JPEG, PNG and TIFF files, through Pillow."""

from __future__ import annotations

import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps

from fracstudio.errors import InputError
from fracstudio.formats import limits
from fracstudio.formats.images.boxes import Cut
from fracstudio.messages import tr

FORMATS = ("JPEG", "PNG", "TIFF")
CLEARLY_LONGER = 1.2
"""A short piece that is hardly longer than wide is taken to stand upright."""
_QUARTER_TURNS = (5, 6, 7, 8)
"""Of EXIF's orientations, those that swap width and height."""


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    limits.TEXT_BYTES.check(path.stat().st_size)
    # Pillow warns of large pictures, for which there is a limit here, and of flaws in their notes.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            with Image.open(file, formats=FORMATS) as picture:
                limits.PHOTO_PIXELS.check(picture.width * picture.height)
                yield picture
        except Image.DecompressionBombError:
            raise limits.PHOTO_PIXELS.refusal() from None
        except InputError:
            raise
        except Image.UnidentifiedImageError:
            raise InputError(tr("It is damaged, or not a JPEG, PNG or TIFF picture.")) from None
        except (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error) as error:
            cause = re.sub(r"\s*\(.*", "", str(error))
            raise InputError(tr("The picture is damaged or cut short ({cause}).", cause=cause)) from None


def size_of(path: Path) -> tuple[int, int]:
    """Its width and height as it is viewed, from its header."""
    with _opened(path) as picture:
        # Pillow turns a TIFF by itself, and finds a PNG's orientation only by reading all of it.
        orientation = picture.getexif().get(ExifTags.Base.Orientation) if "exif" in picture.info else None
        return (picture.height, picture.width) if orientation in _QUARTER_TURNS else picture.size


def viewed(path: Path, longest: int | None = None) -> Image.Image:
    """In RGB, turned as the camera said, and if asked no more than `longest` pixels on a side."""
    with _opened(path) as picture:
        if longest:
            picture.draft("RGB", (longest, longest))
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
        made = _in_colour(picture)
    if longest:
        made.thumbnail((longest, longest))
    return made


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):  # grey in 16 bits or more, as from a scanner, which Pillow would clip
        values = np.nan_to_num(np.asarray(picture, np.float32))
        values -= values.min()
        picture = Image.fromarray((values * (255 / (values.max() or 1))).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def upright(picture: Image.Image, cut: Cut, core_top: str) -> np.ndarray:
    """A column's pixels, with its top first. Unless `core_top` says otherwise, that is at the top or the left."""
    box = cut.area.pixels(*picture.size)
    pixels = np.asarray(picture if box == (0, 0, *picture.size) else picture.crop(box))
    side = core_top or ("left" if pixels.shape[1] > CLEARLY_LONGER * pixels.shape[0] else "top")
    pixels = np.rot90(pixels, ("top", "right", "bottom", "left").index(side))
    limits.PHOTO_WIDTH.check(pixels.shape[1])
    return pixels[: max(round(len(pixels) * cut.filled), 1)]
