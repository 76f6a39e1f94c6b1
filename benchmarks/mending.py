"""How well a depth shift is suggested, and what despiking finds and spoils.

python -m benchmarks.mending
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

import fracstudio as fs
from benchmarks.common import data, print_table
from fracstudio.analyses.mending.shifting import suggestions
from fracstudio.analyses.mending.steps import Despike
from fracstudio.model.logs import Curve
from fracstudio.model.well import Well

SPIKE_SIZES = {"gr": 60.0, "density": 0.3, "sonic": 30.0}
"""In each family's usual unit."""


def wells_in(folder: str) -> list[Well]:
    paths = sorted(data(f"logs/{folder}").glob("*.las")) or [data(f"logs/{folder}/logs.csv")]
    return [well for path in paths[:10] for well in fs.read_logs(path)][:10]


def suggested(well: Well, curve: Curve, reference: Curve) -> float:
    try:
        return suggestions(well, curve, reference, 5.0)[0].shift
    except fs.InputError:
        return np.nan


def bakken() -> Iterator[list[object]]:
    first, *others = (fs.read_logs(data(f"logs/bakken/{name}.las"))[0] for name in ("AIG-CND", "MRI", "AIG-CND-SON3"))
    for name, run in zip(("MRI", "sonic"), others, strict=True):
        yield [name, suggested(first, run.curve("GR_EDTC"), first.curve("GR_EDTC"))]


def shifts(folder: str) -> list[object]:
    """A noisy copy of each gamma ray is moved by a known amount. Then each is set against another well's."""
    rng, errors, false = np.random.default_rng(0), [], []
    logs = [(well, gamma) for well in wells_in(folder) if (gamma := well.preferred_curve("gr"))]
    for well, gamma in logs:
        for shift in well.from_metres(rng.uniform(-4, 4, 5)):
            noisy = gamma.values * rng.normal(1.1, 0.04, len(gamma.values))
            found = suggested(well, replace(gamma, values=noisy, depth=gamma.depth - shift), gamma)
            errors.append(abs(found - shift) / gamma.coverage.step)
    for (well, gamma), (_, other) in pairwise(logs):
        for offset in well.from_metres(np.arange(30.0, 80.0, 10.0)):
            unrelated = replace(other, depth=other.depth - other.coverage.top + gamma.coverage.top + offset)
            false.append(np.isfinite(suggested(well, gamma, unrelated)))
    return [
        folder,
        f"{(np.array(errors) <= 1).sum()} of {len(errors)}",
        f"{np.isnan(errors).sum()}",
        f"{sum(false)} of {len(false)}",
    ]


def hampel(values: np.ndarray, samples: int = 11) -> np.ndarray:
    """The textbook filter: whatever is over 3 x 1.4826 MAD from the rolling median."""
    windows = pd.DataFrame(np.lib.stride_tricks.sliding_window_view(np.pad(values, samples // 2, "edge"), samples))
    median = windows.median(axis=1)
    return np.abs(values - median.to_numpy()) > 3 * 1.4826 * windows.sub(median, axis=0).abs().median(axis=1).to_numpy()


def spikes(folder: str) -> Iterator[list[object]]:
    """One sample in 200 is made a spike. A sample that is changed and was no spike is spoilt."""
    rng, truth, ours, textbook = np.random.default_rng(0), [], [], []
    for well in wells_in(folder):
        for key, size in SPIKE_SIZES.items():
            if curve := well.preferred_curve(key):
                is_spike = rng.random(len(curve.values)) < 0.005
                values = curve.standard() + is_spike * size * rng.choice([-1, 1], len(is_spike))
                mended = Despike().apply(fs.Project(), well, replace(curve, values=values)).curve.values
                truth.append(is_spike[curve.present])
                ours.append((mended != values)[curve.present])
                textbook.append(hampel(values)[curve.present])
    real = np.concatenate(truth)
    for name, found in (("Despike", np.concatenate(ours)), ("Hampel's filter", np.concatenate(textbook))):
        yield [folder, name, f"{found[real].mean():.1%}", f"{found[~real].mean():.2%}"]


def main() -> None:
    folders = ("volve_field", "costa_core", "force2020_more", "mannville_3")
    print_table(["Bakken run", "Suggested shift, ft"], bakken())
    print_table(["Wells", "Within a sample", "None suggested", "Suggested for unrelated logs"], map(shifts, folders))
    print_table(
        ["Wells", "Method", "Spikes found", "Other samples changed"], (r for f in folders[:3] for r in spikes(f))
    )


if __name__ == "__main__":
    main()
