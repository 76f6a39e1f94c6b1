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


def random_field(rng: np.random.Generator) -> tuple[Couples, float]:
    """Mechanisms and the true SHmax, from any kind of field.

    The stress has any regime, shape and azimuth, and is tilted. The faults are one to four sets, of which those
    nearest to Coulomb failure slip. One mechanism in twenty is nonsense.
    """
    turn = Rotation.from_euler("xyz", [*rng.normal(0, 8, 2), rng.uniform(0, 180)], degrees=True).as_matrix()
    stress = turn * rng.permutation([-1, rng.uniform(-0.8, 0.8), 1]) @ turn.T
    count, means = int(rng.choice([20, 50, 150, 500])), rng.normal(size=(rng.integers(1, 5), 3))
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    normals = rng.choice(means, 4 * count) + rng.normal(0, rng.uniform(0.1, 0.5), (4 * count, 3))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    pull = (normals @ stress * normals).sum(axis=1)
    shears = normals @ stress - pull[:, None] * normals
    sizes = np.linalg.norm(shears, axis=1)
    slipped = np.argsort(-sizes - rng.uniform(0.4, 0.9) * pull)[:count]
    noise = np.where(rng.random((count, 1)) < 0.05, 90, rng.uniform(5, 25) / np.sqrt(3))
    errors = Rotation.from_rotvec(noise * rng.normal(size=(count, 3)), degrees=True)
    couples = Couples(errors.apply(normals[slipped]), errors.apply(shears[slipped] / sizes[slipped, None]))
    east, north = np.linalg.eigh(stress[:2, :2])[1][:, 0]
    return couples.swapped(rng.random(count) < 0.5), float(np.degrees(np.arctan2(east, north)) % 180)


def on_random_fields(rng: np.random.Generator, trials: int = 1000) -> None:
    results = [(invert(*couples), true) for couples, true in (random_field(rng) for _ in range(trials))]
    given = [(found, true) for found, true in results if not found.doubt]
    errors = [abs((found.shmax - true + 90) % 180 - 90) for found, true in given]
    holds = np.mean([(true - found.interval[0]) % 180 <= np.ptp(found.interval) for found, true in given])
    print(f"random fields: {len(given) / trials:.0%}, {np.median(errors):.1f}, {holds:.0%}")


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
    on_random_fields(np.random.default_rng(2))


if __name__ == "__main__":
    main()
