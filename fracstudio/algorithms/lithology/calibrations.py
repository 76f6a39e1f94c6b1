"""The weights of the signs in `confidence.py`. `python -m benchmarks.lithology_confidence calibrate` fits them."""

from fracstudio.algorithms.lithology.confidence import Calibration

DEPTH_AWARE = Calibration(
    of_well={
        "alone": {
            "base": -1.78,
            "upheld": 0.84,
            "early": -2.18,
            "record": 2.63,
            "commonest": 2.11,
            "classes": 0.86,
            "early_score": 4.66,
        },
        "untried": {"base": -1.49, "upheld": 0.86, "foreseen": 1.98, "early_foreseen": 1.06, "later_classes": 0.77},
        "rehearsed": {
            "base": -1.64,
            "upheld": 0.59,
            "foreseen": 1.32,
            "early_foreseen": 2.57,
            "later_classes": 0.4,
            "later_variety": 0.81,
            "later_ease": 0.63,
        },
    },
    of_cells={"score": 2.8, "lead": 2.47, "neighbours_agree": 0.73, "novelty": -0.6, "foreseen": 1.04},
)
ALCL = Calibration(
    of_well={
        "alone": {
            "base": -0.56,
            "upheld": 1.01,
            "early_upheld": 1.33,
            "early_variety": 1.31,
            "classes": 0.54,
            "length": 0.12,
        },
        "untried": {"base": -1.58, "upheld": 1.14, "early_foreseen": 1.98, "classes": 0.54, "later_classes": 0.57},
        "rehearsed": {
            "base": -0.98,
            "upheld": 0.78,
            "early_foreseen": 2.92,
            "later_classes": 0.4,
            "later_variety": 0.39,
            "later_ease": 0.38,
        },
    },
    of_cells={"score": 4.16, "neighbours_agree": 1.21, "novelty": -1.82, "foreseen": 3.02},
)
