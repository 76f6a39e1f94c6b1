"""Which events are shown."""

from dataclasses import dataclass

import numpy as np

from fracstudio.model.catalog import Catalog


@dataclass(frozen=True)
class Filter:
    """Ranges include their ends, and leave out events with no value. None sets no limit."""

    time: tuple[float, float] | None = None
    magnitude: tuple[float, float] | None = None
    hidden_stages: frozenset[int] = frozenset()
    """Positions in the catalog's stages; -1 is the time before the first."""

    def passes(self, catalog: Catalog) -> np.ndarray | None:
        """A mask of the events; None if nothing is limited."""
        masks = [
            (values >= limits[0]) & (values <= limits[1])
            for values, limits in ((catalog.time, self.time), (catalog.magnitude, self.magnitude))
            if values is not None and limits
        ]
        if self.hidden_stages:
            masks.append(~np.isin(catalog.stage_numbers, list(self.hidden_stages)))
        return np.logical_and.reduce(masks) if masks else None
