"""Numbers and times as text."""

from datetime import UTC, datetime, timedelta

import numpy as np

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def moment(seconds: float | None, dated: bool) -> str:
    if seconds is None or not np.isfinite(seconds):
        return ""
    return f"{EPOCH + timedelta(seconds=float(seconds)):%Y-%m-%d %H:%M:%S}" if dated else f"{number(seconds, 6)} s"


def number(value: float, digits: int = 3) -> str:
    """With no exponent, and rounded to `digits` figures only behind the point: 12,345 and 0.0123."""
    decimals = max(0, digits - 1 - int(np.floor(np.log10(abs(value))))) if value and np.isfinite(value) else 0
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text
