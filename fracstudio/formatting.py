"""Numbers and times as the user reads and types them."""

import math
import re
import unicodedata
from datetime import UTC, datetime, timedelta

import numpy as np

from fracstudio.errors import InputError
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import tr

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
SMALLEST_PLAIN, LARGEST_PLAIN = 1e-5, 1e10
"""Numbers between these sizes are written without an exponent."""
_UNIT_TITLES = {"decades": tr("decades"), "deg": "°", "degC": "°C", "degF": "°F", "degC/km": "°C/km"}


def unit_title(unit: str) -> str:
    """A unit as it is shown. Files and flags spell it in English letters."""
    return _UNIT_TITLES.get(unit, unit)


def number(value: float, digits: int = 3, grouped: bool = True) -> str:
    """Rounded to `digits` figures, but only behind the point: 12,345 and 0.0123."""
    if value and not SMALLEST_PLAIN <= abs(value) < LARGEST_PLAIN:
        return f"{value:.{digits}g}"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    text = f"{value + 0.0:{',' if grouped else ''}.{decimals}f}"  # adding 0 turns -0 into 0
    return text.rstrip("0").rstrip(".") if decimals else text


def to_figures(value: float, digits: int) -> float:
    """Rounded to significant figures, before the point too: 12,345 to two is 12,000."""
    return float(f"{value:.{digits}g}")


def length(value: float, unit: str = "m", digits: int = 3) -> str:
    """A length that is held in `unit`, in the unit that the user prefers. A stored message takes a `Length`."""
    return f"{number(value * shown_factor(unit), digits)} {shown_unit(unit)}"


def area(square_metres: float) -> str:
    return f"{number(square_metres * shown_factor() ** 2)} {shown_unit()}²"


def attitude(strike: float, dip: float) -> str:
    """Strike and dip as geologists write them: 064/47."""
    return f"{round(strike) % 360:03d}/{dip:02.0f}"


def moment(seconds: float | None, dated: bool) -> str:
    """A catalog's time: a date in UTC, or else seconds from its start."""
    if seconds is None or not math.isfinite(seconds):
        return ""
    return f"{EPOCH + timedelta(seconds=float(seconds)):%Y-%m-%d %H:%M:%S}" if dated else f"{number(seconds, 6)} s"


def parse_moment(text: str, dated: bool) -> float:
    """A catalog's time as the user types it, which is as `moment` shows it. With no zone, a date is in UTC."""
    if not dated:
        return parse_number(re.sub(r"(?<=\d),(?=\d{3}\b.*s$)", "", text.strip()).removesuffix("s"))
    try:
        typed = datetime.fromisoformat(text.strip())
    except ValueError:
        raise InputError(tr("'{text}' is not a time such as 2024-05-06T08:30.", text=text)) from None
    return typed.replace(tzinfo=typed.tzinfo or UTC).timestamp()


def column_format(values: np.ndarray) -> str:
    """One format for a column of numbers: three figures for a usual value, and two decimals for depths."""
    if not (values[np.isfinite(values)] % 1).any():
        return "z.0f"
    sample = np.abs(values[:: 1 + len(values) // 2000].astype(float))
    sizes = sample[np.isfinite(sample) & (sample > 0)]
    usual = np.median(sizes) if len(sizes) else 0
    if usual < 1e-4 or np.quantile(sizes, 0.1) < usual / 300:
        # Tiny values, or ones that span decades as permeability does, share no number of decimals.
        return ".4g" if sizes.max(initial=0) < 1e4 else ".7g"
    most = 2 if usual >= 100 else 2 - int(np.floor(np.log10(usual)))
    return f"z.{next((n for n in range(1, most) if (sizes.round(n) == sizes).all()), most)}f"


def parse_number(text: str) -> float:
    """What the user typed, in any locale. A point or a comma is the decimal mark; what could be either is refused."""
    # Chinese keyboards give full-width digits and marks.
    typed = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("。", ".")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", typed):
        whole, decimal = typed.replace(",", ""), typed.replace(",", ".")
        raise InputError(tr("Type {whole} or {decimal}, not {text}.", whole=whole, decimal=decimal, text=typed))
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", typed):
        raise InputError(tr("'{text}' is not a number. Type it without separators between thousands.", text=typed))
    value = float(typed.replace(",", "."))
    if not math.isfinite(value):
        raise InputError(tr("{text} is too large.", text=typed))
    return value


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Numbers count by their value, so that W-2 comes before W-10."""
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name
