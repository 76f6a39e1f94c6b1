"""The titles of the usual tracks and of the templates that come with the program. Layouts hold only their keys."""

from collections.abc import Sequence

from fracstudio.kinds.marks import Mark
from fracstudio.messages import tr
from fracstudio.model.layout import Track

TRACK_TITLES = {
    "gamma_ray": tr("Gamma ray"),
    "resistivity": tr("Resistivity"),
    "microlog": tr("Microlog"),
    "porosity_logs": tr("Porosity logs"),
    "porosity": tr("Porosity"),
    "permeability": tr("Permeability"),
    "vsh": tr("Vsh"),
    "saturation": tr("Sw"),
    "vsh_sw": tr("Vsh, Sw"),
    "moduli": tr("Moduli"),
    "brittleness": tr("Brittleness"),
    "stress": tr("Stress"),
    "toc": tr("TOC"),
    "minerals": tr("Minerals"),
    "modelled": tr("Model fit"),
    "aperture": tr("Aperture"),
    "intensity": tr("Intensity"),
    "fracture_porosity": tr("Frac. por."),
    "picks": tr("Picks"),
    "other": tr("Other curves"),
    "prediction": tr("Prediction"),
    "predicted": tr("Predicted"),
    "described": tr("Described"),
    "zones": tr("Zones"),
    "layers": tr("Layers"),
    "planes": tr("Planes"),
    "core": tr("Core"),
    "static": tr("Static"),
    "dynamic": tr("Dynamic"),
    "lithology": tr("Lithology"),
    "sonic_density": tr("Sonic, density"),
    "density_neutron": tr("Density, neutron"),
    "sonic": tr("Sonic"),
}
TEMPLATE_TITLES = {"Fractures": tr("Fractures"), "Reservoir": tr("Reservoir"), "Triple combo": tr("Triple combo")}


def track_title(track: Track, marks: Sequence[Mark]) -> str:
    """What the user has typed, or else the usual title. A track whose key has none goes by what it shows.

    A key may end in a space and a unit, which is no part of the title.
    """
    if track.title or not track.key:
        return track.title
    return TRACK_TITLES.get(track.key.partition(" ")[0], marks[0].title if marks else "")
