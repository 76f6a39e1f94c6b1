"""What goes into a report, and on what paper."""

from dataclasses import dataclass

from fracstudio.errors import InputError

PAPERS = ("A4", "Letter", "A3")
SCALES = (200, 240, 500, 600, 1000, 1200, 2000, 5000)


@dataclass(frozen=True)
class ReportOptions:
    title: str = "FracStudio report"
    subjects: tuple[str, ...] = ()
    """The ids of the wells and catalogs to include; empty for all."""
    scale: int | None = None
    """200 prints logs at 1:200. None chooses a round scale at which a well takes a few pages."""
    paper: str = "A4"
    unit: str = ""
    """Of the logs' depth axis: "m", "ft", or "" for each well's own."""
    vertical: bool = False
    """Whether that axis is true vertical depth, in wells that have a path."""
    top: float | None = None
    """The first depth to print, on that axis."""
    base: float | None = None
    details: bool = False
    """Whether to print every page of each result, with the long tables and the methods' workings."""

    def includes(self, subject_id: str) -> bool:
        return subject_id in self.subjects or not self.subjects

    def __post_init__(self) -> None:
        if self.scale is not None and not 1 <= self.scale <= 1_000_000:
            raise InputError(f"The scale must be from 1 to 1,000,000, such as 200 for 1:200, not {self.scale}.")
        if self.top is not None and self.base is not None and not self.top < self.base:
            raise InputError("The top must be less deep than the base.")
        if self.paper not in PAPERS:
            raise InputError(f"The paper must be one of {', '.join(PAPERS)}, not {self.paper}.")
