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
        "untried": {"base": -1.35, "upheld": 0.96, "foreseen": 2.01, "early_foreseen": 0.83, "later_classes": 0.69},
        "rehearsed": {
            "base": -1.84,
            "upheld": 0.51,
            "foreseen": 1.1,
            "early_foreseen": 2.45,
            "later_classes": 0.49,
            "later_variety": 0.74,
            "later_ease": 0.67,
            "commonest": 0.68,
        },
    },
    of_cells={"score": 2.65, "lead": 2.5, "neighbours_agree": 0.69, "novelty": -0.61, "foreseen": 0.87},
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
        "untried": {
            "base": -1.55,
            "upheld": 1.07,
            "early_foreseen": 1.31,
            "classes": 0.49,
            "later_classes": 0.42,
            "commonest": 0.88,
        },
        "rehearsed": {
            "base": -0.84,
            "upheld": 0.8,
            "early_foreseen": 2.7,
            "later_classes": 0.35,
            "later_variety": 0.4,
            "later_ease": 0.39,
            "length": 0.08,
        },
    },
    of_cells={"score": 4.14, "neighbours_agree": 1.2, "novelty": -1.86, "foreseen": 2.96},
)
