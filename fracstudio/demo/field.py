"""The synthetic field as a project."""

import numpy as np

from fracstudio.demo.development import development_wells
from fracstudio.demo.events import laboratory_core, staged_job
from fracstudio.demo.images import with_images
from fracstudio.demo.picks import with_picks
from fracstudio.demo.rocks import regional_beds
from fracstudio.demo.wells import horizontal_well, site, vertical_section, vertical_well
from fracstudio.model.project import Project

WELLHEADS = ((-900, 1200), (1800, 1500), (2300, -1400), (-700, -1600))
SEED = 7


def demo_field() -> Project:
    """The demo that the window opens: the five wells of `demo_project`, and seven that were drilled between them."""
    project = demo_project()
    rng = np.random.default_rng(SEED)  # The same draws give the first well's rock again.
    rocks = {project.wells[0]: vertical_section(rng, regional_beds(rng)).rock}
    project = project.with_subjects([with_picks(with_images(well), rocks.get(well)) for well in project.wells])
    return project.with_subjects(development_wells(regional_beds(np.random.default_rng(SEED))))


def demo_project(seed: int = SEED) -> Project:
    """SYN-1 to SYN-3 have apertures and tested layers, and SYN-4 is left to predict. SYN-5H was fractured."""
    rng = np.random.default_rng(seed)
    beds = regional_beds(rng)
    wells = [
        vertical_well(rng, f"SYN-{number}", beds, site(*head), appraised=number < len(WELLHEADS))
        for number, head in enumerate(WELLHEADS, 1)
    ]
    lateral = horizontal_well(rng, "SYN-5H", beds)
    assert lateral.path
    catalogs = (
        staged_job(rng, "Synthetic frac job", lateral.name, lateral.path),
        laboratory_core(rng, "Synthetic lab core"),
    )
    return Project((*wells, lateral), catalogs)
