"""What goes into a report, on what paper, and which of these choices a project remembers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from fracstudio.analyses.running import named
from fracstudio.errors import InputError, explain
from fracstudio.lengths import METRES_IN
from fracstudio.messages import listed, tr
from fracstudio.model.project import Project

PAPERS = ("A4", "Letter", "A3")
SCALES = (200, 240, 500, 600, 1000, 1200, 2000, 5000)
SECTIONS = {
    "summary": tr("Summary"),
    "map": tr("Map"),
    "correlation": tr("Correlation"),
    "overview": tr("Overview of each well"),
    "zones": tr("Zones of interest"),
    "picks": tr("Stereonet of picks"),
    "events": tr("Events and planes"),
    "stages": tr("A page for each stage"),
    "results": tr("Results and their tables"),
    "method": tr("How it was made"),
}
KEPT_AS = "report"
KEPT = ("title", "sections", "zones", "comments", "comments_on", "logo", "paper", "details")
"""The rest, such as the wells and the depths, belong to one printing."""
LOGO_PIXELS = 600
"""Its longer side, which gives 300 to the inch on paper."""


@dataclass(frozen=True)
class ReportOptions:
    title: str = ""
    subjects: tuple[str, ...] = ()
    """The ids of the wells and catalogs to include; empty for all."""
    sections: tuple[str, ...] = tuple(SECTIONS)
    zones: tuple[str, ...] = ()
    """The names of the zones of interest. With none, they are found from the data."""
    comments: str = ""
    comments_on: Mapping[str, str] = field(default_factory=dict)
    """By the id of a well or catalog."""
    logo: bytes = b""
    """As `read_logo` gives it."""
    scale: int | None = None
    """200 prints logs at 1:200: all of them, unless zones or depths are given. None chooses a scale."""
    paper: str = "A4"
    unit: str = ""
    """Of every depth and length: "m", "ft", or "" to follow the user's preference."""
    vertical: bool = False
    """Whether the logs' axis is true vertical depth, in wells that have a path."""
    subsea: bool = False
    """Whether it is true vertical depth below sea level, in wells that have an elevation."""
    top: float | None = None
    """The first depth to print, on that axis."""
    base: float | None = None
    details: bool = False
    """Whether to print every page of each result, with the long tables and the methods' workings."""

    def __post_init__(self) -> None:
        if self.scale is not None and not 1 <= self.scale <= 1_000_000:
            raise InputError(
                tr("The scale must be from 1 to 1,000,000, such as 200 for 1:200, not {scale}.", scale=self.scale)
            )
        if self.top is not None and self.base is not None and not self.top < self.base:
            raise InputError(tr("The top must be less deep than the base."))
        if self.paper not in PAPERS:
            raise InputError(
                tr("The paper must be one of {papers}, not {paper}.", papers=listed(PAPERS), paper=self.paper)
            )
        if self.unit and self.unit not in METRES_IN:
            raise InputError(tr("The unit must be m or ft, not {unit}.", unit=self.unit))
        if not self.sections:
            raise InputError(tr("Choose at least one section."))
        for name in self.sections:
            if name not in SECTIONS:
                known = listed(SECTIONS)
                raise InputError(tr("There is no section {name}. The sections are: {names}.", name=name, names=known))

    @classmethod
    def kept_in(cls, project: Project) -> ReportOptions:
        kept = {name: value for name, value in project.own_settings(KEPT_AS).items() if name in KEPT}
        kept |= {name: tuple(kept[name]) for name in ("sections", "zones") if name in kept}
        kept["logo"] = np.asarray(kept.get("logo", ()), np.uint8).tobytes()
        return cls(**kept)

    def keep(self, project: Project) -> Project:
        """The project itself, if it remembers these choices already."""
        if self._chosen() == self.kept_in(project)._chosen():
            return project
        # As an array, the logo is written to the project's file once, and not with each edit.
        logo = {"logo": np.frombuffer(self.logo, np.uint8)} if self.logo else {}
        return project.with_settings(KEPT_AS, self._chosen() | logo)

    def _chosen(self) -> dict[str, Any]:
        usual = ReportOptions()
        return {name: getattr(self, name) for name in KEPT if getattr(self, name) != getattr(usual, name)}


def chosen_options(
    project: Project,
    *,
    sections: str | Iterable[str] | None = None,
    zones: str | Iterable[str] | None = None,
    logo: str | Path | None = None,
    comments_on: Mapping[str, str] | None = None,
    **others: Any,
) -> ReportOptions:
    """What the project remembers, changed by what a command or a script has given. None changes nothing.

    Here the logo is a file, or "" for none, and comments go by the names of wells and catalogs.
    """
    kept = ReportOptions.kept_in(project)
    given = {name: value for name, value in others.items() if value is not None}
    for name, names in (("sections", sections), ("zones", zones)):
        if names is not None:
            given[name] = (names,) if isinstance(names, str) else tuple(names)
    if logo is not None:
        given["logo"] = read_logo(Path(logo)) if logo else b""
    by_id = {each.id: text for name, text in (comments_on or {}).items() for each in named(project.subjects, [name])}
    given["comments_on"] = {id: text for id, text in {**kept.comments_on, **by_id}.items() if text}
    _check_zones(project, given.get("zones", ()))
    return replace(kept, **given)


def _check_zones(project: Project, names: Iterable[str]) -> None:
    for name in names:
        if not any(scheme.find(name) for scheme in project.schemes):
            known = listed(zone.name for scheme in project.schemes for zone in scheme.zones) or tr("none")
            raise InputError(tr("There is no zone {name}. The zones are: {names}.", name=name, names=known))


def read_logo(path: Path) -> bytes:
    """A PNG, JPEG or TIFF picture, as a small PNG on white."""
    from fracstudio.formats.images.photo_files import viewed

    content = BytesIO()
    try:
        viewed(path, LOGO_PIXELS).save(content, "PNG")
    except (InputError, OSError) as error:
        raise InputError(tr("The logo {file} cannot be read: {cause}", file=path.name, cause=explain(error))) from error
    return content.getvalue()
