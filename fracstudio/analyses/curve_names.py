"""Renaming a curve. Its id stays, so recipes, layouts and preferences still find it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fracstudio.analyses.matching import MENDED
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.choices import Values
from fracstudio.model.logs import Curve
from fracstudio.model.results import Result
from fracstudio.model.well import Well

LONGEST_NAME = 64


def checked_name(name: str) -> str:
    """A name that the user has typed for a curve."""
    name = name.strip()
    if not name:
        raise InputError(tr("A name cannot be empty."))
    if len(name) > LONGEST_NAME:
        raise InputError(tr("A curve's name can have at most {most} letters.", most=LONGEST_NAME))
    # Commas part lists of curves, and backticks enclose a name in a formula.
    if not name.isprintable() or "," in name or "`" in name:
        raise InputError(tr("A curve's name must be one line, with no comma and no backtick."))
    return name


def result_title(well: Well, curve: Curve) -> str:
    """The title of the result that is a mended or calculated curve, with the names that the well has now."""
    names = {each.id: each.name for each in well.curves}
    if curve.mends:
        return tr("Mended {curve}", curve=names.get(curve.mends, curve.mends))
    return tr("Formula for {curve}", curve=names.get(curve.id, curve.name))


def rename_curve(well: Well, curve_id: str, name: str) -> Well:
    """The curve keeps its family. The well's settings and titles that name it follow, and so does its mended copy."""
    curve, name = well.curve_by_id(curve_id), checked_name(name)
    if name == curve.name:
        return well
    if any(other.name.casefold() == name.casefold() for other in well.curves if other is not curve):
        raise InputError(tr("{well} already has a curve {name}. Choose another name.", well=well.name, name=name))

    def followed(value: Any) -> Any:
        if isinstance(value, tuple | list):
            return tuple(map(followed, value))
        return name if value == curve.name else value

    def in_settings(values: Values, but: Values) -> Values:
        naming = [key for key in values if key.endswith(("_curve", "curves")) and key not in but]
        return {**values, **{key: followed(values[key]) for key in naming}}

    def in_recipe(result: Result) -> Result:
        if not (recipe := result.recipe):
            return result
        # What was given for a whole run is shared with other wells, and still finds the curve by its id.
        return replace(result, recipe=replace(recipe, settings=in_settings(recipe.settings, recipe.run.given)))

    well = replace(well, curves=tuple(replace(each, name=name) if each is curve else each for each in well.curves))
    titles = {each.result: result_title(well, each) for each in well.curves if curve_id in (each.id, each.mends)}
    results = (replace(r, title=titles[r.key]) if r.minor and r.key in titles else r for r in well.results)
    well = replace(
        well,
        settings={key: in_settings(values, {}) for key, values in well.settings.items()},
        results=tuple(map(in_recipe, results)),
    ).noting("curve names")
    for copy in well.curves:
        if copy.mends == curve_id and copy.name == curve.name + MENDED:
            with suppress(InputError):  # The name may be taken, or too long.
                well = rename_curve(well, copy.id, name + MENDED)
    return well


def rename_in_all(wells: Sequence[Well], old: str, new: str) -> list[Well]:
    """Those of the wells that have the curve, with it renamed. It is an error if none has."""
    having = [well for well in wells if well.find_curve(old)]
    if not having:
        raise InputError(tr("No well has a curve {name}.", name=old))
    return [rename_curve(well, well.curve(old).id, new) for well in having]
