"""SHmax from synthetic mechanisms: how far off it is, how often its interval holds the truth, and when it is withheld.

The alternative is the mean P axis. Run: python benchmarks/stress.py
"""

import numpy as np
from scipy.spatial.transform import Rotation

from fracstudio.algorithms.stress import invert
from fracstudio.model.mechanisms import Couples

SHMAX = 60.0
TRIALS = 100
REGIMES = {"strike-slip": (-1, 1, 0), "normal": (0, 1, -1), "reverse": (-1, 0, 1), "level stresses equal": (1, 1, -1)}
"""The stress along SHmax, across it and upright. Tension is positive."""


def mechanisms(rng: np.random.Generator, stresses: tuple[int, ...], count: int, faults: str, noise: float) -> Couples:
    """Slip follows the shear traction. Each mechanism is then turned by its error, and lists either plane."""
    along = np.array([np.sin(np.radians(SHMAX)), np.cos(np.radians(SHMAX)), 0])
    axes = np.array([along, np.cross(along, [0, 0, 1]), [0, 0, 1]])
    normals = rng.normal(size=(20 * count, 3))
    if faults != "varied":
        strikes = np.radians(SHMAX + rng.choice([-25, 35] if faults == "two sets" else [-25], len(normals)))
        normals = 0.08 * normals + np.c_[np.cos(strikes), -np.sin(strikes), 0 * strikes]
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    tractions = normals @ (axes.T * stresses @ axes)
    pull = (tractions * normals).sum(axis=1)
    shears = tractions - pull[:, None] * normals
    sizes = np.linalg.norm(shears, axis=1)
    nearness = sizes + 0.6 * pull
    slipped = np.flatnonzero(nearness >= np.quantile(nearness, 0.6 if faults == "varied" else 0))[:count]
    errors = Rotation.from_rotvec(rng.normal(0, noise / np.sqrt(3), (count, 3)), degrees=True)
    couples = Couples(errors.apply(normals[slipped]), errors.apply(shears[slipped] / sizes[slipped, None]))
    return couples.swapped(rng.random(count) < 0.5)


def off(azimuth: float) -> float:
    return abs((azimuth - SHMAX + 90) % 180 - 90)


def main() -> None:
    rng = np.random.default_rng(1)
    scenes = [(regime, "varied") for regime in REGIMES] + [("strike-slip", "two sets"), ("strike-slip", "one set")]
    print("regime, faults, count, error: given, median error, interval holds; the mean P axis's error")
    for regime, faults in scenes:
        for count, noise in ((30, 10), (300, 10), (300, 25)):
            trials = [mechanisms(rng, REGIMES[regime], count, faults, noise) for _ in range(TRIALS)]
            given = [each for each in (invert(*couples) for couples in trials) if not each.doubt]
            axes = (np.linalg.eigh(each.pressure_axes.T @ each.pressure_axes)[1][:, -1] for each in trials)
            by_axis = np.median([off(np.degrees(np.arctan2(*axis[:2]))) for axis in axes])
            error = np.median([off(each.shmax) for each in given] or [np.nan])
            holds = np.mean([(SHMAX - e.interval[0]) % 180 <= np.ptp(e.interval) for e in given] or [np.nan])
            scene = f"{regime}, {faults}, {count}, {noise}"
            print(f"{scene}: {len(given) / TRIALS:.0%}, {error:.1f}, {holds:.0%}; {by_axis:.1f}")


if __name__ == "__main__":
    main()
