"""What `fracstudio correlate` writes."""

from collections.abc import Sequence

from fracstudio.analyses.command import Command
from fracstudio.analyses.correlate.edits import field_tops
from fracstudio.formats.export.results import Files, result_files
from fracstudio.model.well import Well


def _tables(wells: Sequence[Well]) -> Files:
    test = {name: table for name, table in result_files(*wells).items() if "blind_test" in name}
    return {"tops.csv": field_tops(wells), **test}


COMMAND = Command(writes=("tops.csv",), tables=_tables)
