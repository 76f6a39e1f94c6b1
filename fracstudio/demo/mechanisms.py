"""Synthetic focal mechanisms for the staged job."""

from dataclasses import replace

import numpy as np

from fracstudio.attitude import plane_axes
from fracstudio.model.catalog import Catalog
from fracstudio.model.mechanisms import Couples, Mechanisms

SHMAX = 15.0
"""The azimuth along which the hydraulic fractures open."""
STRESSES = (-1.0, 1.3, -0.3)
"""Along SHmax, across it and upright, less their mean. Tension is positive, so the regime is strike-slip."""
SOLVED_SHARE = 0.08
"""Only the largest events get a mechanism."""
SCATTER = 9.0
"""Degrees by which the patches that slip differ from their fracture."""
RAKE_ERROR = 8.0


def with_mechanisms(catalog: Catalog, attitudes: np.ndarray) -> Catalog:
    """`attitudes` are the strike and dip of each event's fracture, NaN for a stray. Slip follows the shear traction."""
    assert catalog.magnitude is not None
    rng = np.random.default_rng(19)
    rows = np.flatnonzero(catalog.magnitude > np.quantile(catalog.magnitude, 1 - SOLVED_SHARE))
    anyhow = rng.uniform((0, 30), (360, 90), (len(rows), 2))
    strike, dip = np.where(np.isnan(attitudes[rows]), anyhow, rng.normal(attitudes[rows], SCATTER)).T
    strike, dip = np.where(dip > 90, strike + 180, strike) % 360, np.minimum(dip, 180 - dip)
    axes = plane_axes(SHMAX, 0)
    normals, along = Couples.of(strike, dip, np.zeros(len(rows)))
    tractions = normals @ (axes.T * STRESSES @ axes)
    rake = np.degrees(np.arctan2((tractions * np.cross(normals, along)).sum(axis=1), (tractions * along).sum(axis=1)))
    rake = (rng.normal(rake, RAKE_ERROR) + 180) % 360 - 180
    return replace(catalog, mechanisms=Mechanisms(rows, strike.round(), dip.round(), rake.round()))
