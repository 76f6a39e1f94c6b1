"""Units: their many spellings, and conversion between them."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import TypeVar

import numpy as np

from fracstudio.errors import InputError
from fracstudio.lengths import BARREL, FOOT
from fracstudio.messages import tr

Values = TypeVar("Values", float, np.ndarray)

_POUND = 0.45359237

# Usual spelling: (what it measures, its size, other spellings).
_UNITS: dict[str, tuple[str, float, str]] = {
    "m": ("length", 1.0, "meter meters metre metres 米 м метр метер masl mbsl"),
    "km": ("length", 1e3, "kilometres kilometers 千米"),
    "cm": ("length", 1e-2, "厘米 см"),
    "mm": ("length", 1e-3, "毫米 мм"),
    "um": ("length", 1e-6, "micron microns 微米"),
    "ft": ("length", FOOT, "f feet foot 英尺 фут '"),
    "ftUS": ("length", 1200 / 3937, ""),
    "in": ("length", 0.0254, "inch inches 英寸"),
    "0.1 in": ("length", 0.00254, ".1in"),
    "us/m": ("slowness", 1.0, "usec/m uspm 微秒/米 мкс/м"),
    "us/ft": ("slowness", 1 / FOOT, "us/f usec/ft usec/f uspf"),
    "g/cm3": ("density", 1.0, "g/cc g/c3 gm/cc gcc gr/cc g/cm g/ml 克/立方厘米 г/см3"),
    "kg/m3": ("density", 1e-3, "k/m3 кг/м3"),
    "lb/gal": ("density", _POUND / (BARREL / 42) / 1e3, "ppg lbm/gal ppa"),
    "v/v": (
        "fraction",
        1.0,
        "m3/m3 ft3/ft3 frac fraction dec decp v/v_decimal vol/vol cfcf cf/cf decimal 小数 д.ед дол.ед",
    ),
    "%": ("fraction", 1e-2, "pu lpu spu dpu percent pct perc"),
    "ohm.m": ("resistivity", 1.0, "ohm-m ohm*m ohm_m ohm/m ohms ω.m ω-m ω*m omm 欧姆米"),
    "API": ("gamma ray", 1.0, "gapi api-gr apiu"),
    "mV": ("potential", 1.0, "millivolt millivolts 毫伏 мв"),
    "b/e": ("cross-section", 1.0, "barns/e b/elec barn barns barn/e b/el"),
    "mD": ("permeability", 1.0, "millidarcy 10-3um2 ×10-3um2 10-3mm2 毫达西 мд"),
    "D": ("permeability", 1e3, "darcy um2"),
    "mD.m": ("flow capacity", 1.0, ""),
    "mD.ft": ("flow capacity", FOOT, ""),
    "mS/m": ("conductivity", 1.0, "mmho/m mmho mmo/m mmhos мсм/м"),
    "cps": ("count rate", 1.0, "c/s counts/s"),
    "degC": ("temperature", 1.0, "°c celsius 摄氏度"),
    "degF": ("temperature", 5 / 9, "°f fahrenheit"),
    "degK": ("temperature", 1.0, "°k kelvin"),
    "MPa": ("pressure", 1e6, "兆帕 мпа"),
    "kPa": ("pressure", 1e3, "千帕 кпа"),
    "Pa": ("pressure", 1.0, "pascal"),
    "GPa": ("pressure", 1e9, ""),
    "bar": ("pressure", 1e5, "bars bara barg"),
    "atm": ("pressure", 101325.0, "атм"),
    "psi": ("pressure", _POUND * 9.80665 / 0.0254**2, "psia psig lbf/in2"),
    "m3": ("volume", 1.0, "立方米 м3"),
    "L": ("volume", 1e-3, "litre litres liter liters"),
    "bbl": ("volume", BARREL, "bbls barrel barrels"),
    "gal": ("volume", BARREL / 42, "gals gallon gallons galus"),
    "ft3": ("volume", FOOT**3, "cuft"),
    "m3/min": ("rate", 1.0, "м3/мин 方/分"),
    "m3/s": ("rate", 60.0, ""),
    "m3/h": ("rate", 1 / 60, "m3/hr"),
    "m3/d": ("rate", 1 / 1440, "m3/day м3/сут"),
    "L/min": ("rate", 1e-3, "lpm"),
    "L/s": ("rate", 0.06, "l/sec"),
    "bbl/min": ("rate", BARREL, "bpm bbls/min"),
    "bbl/d": ("rate", BARREL / 1440, "bpd bbl/day"),
    "gal/min": ("rate", BARREL / 42, "gpm"),
    "kg": ("mass", 1.0, "千克 кг"),
    "tonne": ("mass", 1e3, "tonnes 吨"),
    "lb": ("mass", _POUND, "lbs lbm"),
    "klb": ("mass", 1e3 * _POUND, "klbs klbm"),
    "deg": ("angle", 1.0, "° degree degrees dega 度"),
    "rad": ("angle", 180 / np.pi, "radian radians"),
    "s": ("time", 1.0, "sec secs second seconds 秒"),
    "ms": ("time", 1e-3, "msec"),
    "us": ("time", 1e-6, "usec"),
    "min": ("time", 60.0, "minutes"),
    "h": ("time", 3600.0, "hr hours"),
    "days": ("time", 86400.0, "day"),
}
_FREEZING = {"degF": 32.0, "degK": 273.15}
"""What the scales that do not share Celsius's zero read there."""
# Spellings too many to list, as `_key` leaves them.
_MICROSECONDS = r"(u|mu|mc|micro)[-_]?s(ec(ond)?s?)?(/|_|per)"
_DATUM = r"[-_,]?(md|tvd|tvdss|ss|r?kb|b?rt|df|b?gl|[ab]?msl|[ab]sl){1,2}"
_FORMS = {
    "m": "m" + _DATUM,
    "ft": "(ft|feet)" + _DATUM,
    "ftUS": r"us[-_]?(survey)?[-_]?(ft|feet|foot)|(ft|feet|foot)[-_]?us|survey(ft|feet|foot)|sft",
    "us/m": _MICROSECONDS + r"m(et(er|re))?",
    "us/ft": _MICROSECONDS + r"f(t|oot|eet)?",
    "g/cm3": r"g(m|r|rm|ram)?s?(/|_|per)?(cc|cm3|c3|cm-3|cm\*\*3)",
    "ohm.m": r"(ohms?|ω|om|ом)[-_*/x×]?(m|м|met(er|re)s?|m2/m)",
    "API": r"(g|gr)?[-_]?api[-_]?(gr|units?)?",
    "%": r"(ls|ss|dol?)[-_]?pu|(pu|%)[-_]?(ls|ss|dol?)|porosityunits?|vol%|%vol",
}


@lru_cache(4096)
def _key(unit: str) -> str:
    plain = unicodedata.normalize("NFKC", unit).casefold().replace("μ", "u").replace("−", "-")
    return re.sub(r"[\s.·•()\[\]^]", "", plain)


_USUAL = {_key(word): usual for usual, (*_, others) in _UNITS.items() for word in (usual, *others.split())}


@lru_cache(4096)
def usual_spelling(unit: str) -> str | None:
    """``"us/ft"`` for ``"US/F"``; None for a unit that is not known."""
    key = _key(unit)
    return _USUAL.get(key) or next((usual for usual, form in _FORMS.items() if re.fullmatch(form, key)), None)


def dimension(unit: str) -> str | None:
    usual = usual_spelling(unit)
    return _UNITS[usual][0] if usual else None


def known() -> list[str]:
    return list(_UNITS)


def alternatives(unit: str) -> list[str]:
    """Every known unit that `unit` converts to."""
    wanted = dimension(unit)
    return [usual for usual, (measures, _, _) in _UNITS.items() if measures == wanted]


def convertible(source: str, target: str) -> bool:
    return _key(source) == _key(target) or dimension(source) == (dimension(target) or "")


def convert(values: Values, source: str, target: str) -> Values:
    if not convertible(source, target):
        own = source or tr("a value with no unit")
        raise InputError(tr("Cannot convert {own} to {unit}. Correct the unit.", own=own, unit=target))
    old, new = usual_spelling(source), usual_spelling(target)
    if old is None or new is None or old == new:
        return values
    scale = _UNITS[old][1] / _UNITS[new][1]
    if old in _FREEZING or new in _FREEZING:
        return (values - _FREEZING.get(old, 0.0)) * scale + _FREEZING.get(new, 0.0)
    return values * scale
