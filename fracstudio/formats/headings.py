"""What a column's heading says: its unit, and the role that the column may play."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from fracstudio.model import units
from fracstudio.model.families import UNKNOWN, Family, family_of

# The names of each role, as `key` spells them, the surest first.
_NAMES = {
    "well": "well wellname wellid wellno wellbore borehole holeid uwi 井名 井号 井",
    "depth": "depth dept md measureddepth depthmd mdepth dep tdep logdepth shifteddepth sampledepth plugdepth "
    "coredepth mdkb mdrkb tiefe profondeur profundidad глубина 深度 井深 测深 斜深 样品深度",
    "top": "top topdepth depthtop topmd mdtop from depthfrom fromdepth start startdepth strt upper topt jd1 "
    "顶深 顶界 顶界深度 顶部深度 起始深度 顶",
    "base": "base bottom bot basedepth bottomdepth depthbase depthbottom basemd bottommd mdbase mdbottom to depthto "
    "todepth stop end stopdepth enddepth lower topb jd2 底深 底界 底界深度 底部深度 终止深度 结束深度 底",
    "span": "interval depthinterval depthrange 井段 深度段",
    "label": "picks pick topname topn formation formationname surface marker horizon zone zonename top tops name "
    "unit member 层位 层名 地层",
    "run": "coreno corerun run runno core corenumber coreid barrel 筒次 取心筒次",
    "sample": "sample sampleno sampleid plug plugno plugid 样品编号 样号",
    "inclination": "inc incl inclination devi dev deviation 井斜 井斜角",
    "azimuth": "azi azim azimuth az hazi azimuthgrid azimuthtrue 方位 方位角",
    "x": "easting east x localeast utme utmx utmeasting xeast eastx xloc xcoord xcoordinate locx ew dx xoffset e "
    "东坐标 x坐标",
    "y": "northing north y localnorth utmn utmy utmnorthing ynorth northy yloc ycoord ycoordinate locy ns dy yoffset n "
    "北坐标 y坐标",
    "z": "zup up zdown down tvd trueverticaldepth tvdkb tvdss elevation elev altitude height z zloc zcoord zcoordinate "
    "locz 垂深 海拔 高程 z坐标",
    "latitude": "latitude lat latr 纬度",
    "longitude": "longitude lon long lng lonr 经度",
    "magnitude": "magnitude mag mw magnitudemw momentmagnitude ml magnitudeml localmagnitude m 震级",
    "time": "time origintime datetime eventtime timestamp timeutc utctime utc origintimeutc datetimeutc t t0 hrmi "
    "elapsed elapsedtime reltime 时间 发震时刻 发震时间",
    "date": "date origindate eventdate dateutc 日期",
    "year": "year yr yyyy yy 年",
    "month": "month mo mon 月",
    "day": "day dy dd 日",
    "hour": "hour hr hh 时",
    "minute": "minute min mi mn 分",
    "second": "second seconds sec sc ss 秒",
    "stage": "stage stageno stagenumber stagename stageid 段 段号 压裂段",
    "start": "start starttime begin timestart startdate 开始时间",
    "end": "end endtime stop stoptime timeend enddate 结束时间",
}
NAMES = {role: names.split() for role, names in _NAMES.items()}
_KNOWN = {name for names in NAMES.values() for name in names}

_BRACKETED = re.compile(r"(.*?\S)( *)[(\[（]([^()\[\]（）]*)[)\]）]")


def split_unit(heading: str) -> tuple[str, str]:
    """The name and the unit: "GR (API)" gives GR and API; "east_m" stays the name, and gives m."""
    if len(heading) > 200:
        return heading, ""
    if (match := _BRACKETED.fullmatch(heading)) and (match[2] or units.usual_spelling(match[3])):
        return match[1], match[3].strip()
    return heading, _suffix(heading)[1]


@lru_cache(4096)
def key(name: str) -> str:
    """A name without its unit, letter case, spaces and punctuation."""
    return _squeezed(_suffix(name)[0])


def family_named(name: str) -> Family:
    found = family_of(name)
    return family_of(stem) if found is UNKNOWN and (stem := _suffix(name)[0]) != name else found


def is_known(heading: str) -> bool:
    name = split_unit(heading)[0]
    return key(name) in _KNOWN or family_named(name) is not UNKNOWN


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(4096)
def _suffix(name: str) -> tuple[str, str]:
    """A unit at the end of a name counts if the rest of the name is something measured in it."""
    for mark in list(re.finditer(r"[ _,/]+|(?=%$)", name))[-4:]:
        stem, unit = name[: mark.start()], name[mark.end() :]
        spelled = next((each for each in (unit, unit.replace("_", "/")) if units.usual_spelling(each)), None)
        if spelled is None or not stem:
            continue
        placed = _squeezed(stem) in _KNOWN and units.dimension(spelled) in ("length", "time", "angle")
        if placed or units.convertible(spelled, family_of(stem).unit):
            return stem, spelled
    return name, ""
