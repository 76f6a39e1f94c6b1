"""The whole analysis, with its defaults, on real wells: image-log apertures, a missing sonic, and sums of permeability.

python -m benchmarks.aperture_wells [apertures | sonic | sums | porosity_logs | band]
"""

import sys
from dataclasses import replace

import numpy as np
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import fracstudio as fs
from benchmarks.aperture_peers import extra_trees, tuned_stack
from benchmarks.aperture_tasks import costa, training, volve
from benchmarks.common import data, print_table
from fracstudio.algorithms.hecm import HECMRegressor, folds
from fracstudio.analyses.importing import merge
from fracstudio.formats.reading import read
from fracstudio.model.project import Project


def rmse(error: np.ndarray) -> float:
    return float(np.sqrt(np.mean(error**2)))


def apertures() -> None:
    """Utah FORGE 58-32. Each of five depth blocks is predicted from the other four."""
    folder = data("logs/forge_58_32")
    project, picks = merge(Project(), read(folder / "logs.csv")), read(folder / "apertures.csv")
    samples = training(merge(project, picks, {picks.wells[0].name: project.wells[0].name}), "APERTURE")
    X, y, logs = samples.X, samples.y, samples.X[:, : len(samples.inputs)]
    held: dict[str, np.ndarray] = {}
    covered = np.empty(len(y), bool)
    for test in folds.held_out(folds.blocks(len(y))):
        known, unseen, seen = logs[~test], logs[test], y[~test]
        forecast = HECMRegressor(context=X.shape[1] - logs.shape[1]).fit(X[~test], seen).forecast(X[test])
        covered[test] = (forecast.low <= y[test]) & (y[test] <= forecast.high)
        ridge = make_pipeline(StandardScaler(), RidgeCV()).fit(known, np.log(seen))
        for name, values in {
            "Committee": forecast.predicted,
            "Committee's mean": forecast.mean,
            "Paper preset": HECMRegressor("paper").fit(known, seen).predict(unseen),
            "Tuned stack": tuned_stack(known, seen).predict(unseen),
            "Ridge on logarithms": np.exp(ridge.predict(unseen)),
            "Plain mean": seen.mean(),
        }.items():
            held.setdefault(name, np.empty(len(y)))[test] = np.maximum(values, seen.min())
    rows = (
        [name, rmse(values - y), 1 - rmse(np.log(values / y)) ** 2 / np.log(y).var(), values.sum() / y.sum()]
        for name, values in held.items()
    )
    print_table(["", "RMSE (mm)", "R² of logarithms", "Sum over the measured sum"], rows)
    inputs = ", ".join(each.name for each in samples.inputs)
    print(f"{len(y)} apertures, from {inputs}. The 90 % band holds {100 * covered.mean():.0f} %.")


def sonic() -> None:
    """The SPWLA PDDA 2020 contest: both sonic logs of the test well, which is given neither, from the training well."""
    known, answers = (fs.read_logs(data(f"logs/pdda2020/{name}.csv"))[0] for name in ("train", "test"))
    blind = replace(answers, curves=tuple(curve for curve in answers.curves if curve.name not in ("DTC", "DTS")))
    project, errors, covered = Project((known, blind)), [], []
    for target in ("DTC", "DTS"):
        curve = fs.run(project, "aperture", target=target).wells[1].curve(f"{target}_PRED")
        samples, truth = training(project, target), answers.curve(target).values
        logs = np.column_stack([each.to_scale(blind.curve(each.name).values) for each in samples.inputs])
        trees = extra_trees(samples.X[:, : len(samples.inputs)], samples.y).predict(logs)
        errors.append([curve.values - truth, trees - truth])
        covered.append((curve.low <= truth) & (truth <= curve.high))
    by_method = zip(("Committee", "Extra trees"), np.swapaxes(errors, 0, 1), strict=True)
    print_table(
        ["RMSE (us/ft)", "DTC", "DTS", "Both"], ([name, *map(rmse, both), rmse(both)] for name, both in by_method)
    )
    print(f"The 90 % band holds {100 * np.mean(covered):.0f} %.")


def sums() -> None:
    """The sum of held-out permeabilities over the measured sum, by depth block in Volve and by well in COSTA."""
    rows = []
    for name, project, target in (("Volve", volve(), "CKHG"), ("COSTA", costa(), "CORE_PERM")):
        samples, totals = training(project, target), np.zeros(2)
        X, y, wells = samples.X, samples.y, samples.groups
        for test in folds.held_out(folds.blocks(len(y), wells)):
            committee = HECMRegressor(context=X.shape[1] - len(samples.inputs)).fit(X[~test], y[~test], wells[~test])
            forecast = committee.forecast(X[test])
            totals += forecast.predicted.sum(), forecast.mean.sum()
        rows.append([name, len(y), *totals / y.sum()])
    print_table(["", "Plugs", "Median", "Mean"], rows)


def porosity_logs() -> None:
    """Each FORCE well's sonic, from the other four: with the default curves, and with those that reach furthest."""
    field, rows = fs.import_files(data("logs/force2020_more")), []
    for logged in field.wells:
        well = replace(logged, curves=tuple(curve for curve in logged.curves if curve.name not in ("DTC", "DTS")))
        errors = []
        for curves in ((), ("RDEP", "RMED", "GR")):
            project = fs.run(field.with_subject(well), "aperture", on=well.name, target="DTC", curves=curves)
            predicted = project.well(well.id).curve("DTC_PRED")
            errors.append(predicted.values - logged.curve("DTC").at(predicted.depth).values)
        both = np.isfinite(errors).all(axis=0)
        rows.append([well.name, *(rmse(each[both]) for each in errors), both.sum() / np.isfinite(errors[1]).sum()])
    print_table(["RMSE, us/ft", "Default", "GR and resistivity", "Share of the depths"], rows)


def band() -> None:
    """Each FORCE well's sonic from so many others; then with its density removed over every other 100 m."""
    wells, rows = fs.import_files(data("logs/force2020_more")).wells, []
    for others, has_gaps in ((1, False), (2, False), (4, False), (4, True)):
        scores = []
        for place, logged in enumerate(wells):
            well = replace(logged, curves=tuple(curve for curve in logged.curves if curve.name not in ("DTC", "DTS")))
            density, names = well.curve("RHOB"), ("RDEP", "RMED", "GR", "RHOB", "NPHI")
            in_gap = has_gaps & (density.depth % 200 < 100)
            well = well.with_curve(replace(density, values=np.where(in_gap, np.nan, density.values)))
            project = Project((well, *(wells[place - back] for back in range(1, others + 1))))
            done = fs.run(project, "aperture", on=well.name, target="DTC", curves=names, wells=[well.name])
            curve = done.wells[0].curve("DTC_PRED")
            truth = logged.curve("DTC").at(curve.depth).values
            scored = curve.present & np.isfinite(truth) & (curve.depth % 200 < 100 if has_gaps else True)
            scores.append(
                [rmse((curve.values - truth)[scored]), ((curve.low <= truth) & (truth <= curve.high))[scored].mean()]
            )
        errors, held = np.transpose(scores)
        shares = (f"{share:.0%}" for share in (held.mean(), held.min(), held.max()))
        rows.append([f"{others}, no density" if has_gaps else others, errors.mean(), *shares])
    print_table(["Wells trained on", "RMSE, us/ft", "In the band", "Least", "Most"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (apertures, sonic, sums, porosity_logs, band)}
    with threadpool_limits(1):
        for name in sys.argv[1:] or parts:
            parts[name]()
