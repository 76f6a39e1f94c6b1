"""A well's picks as one list, which the views ask for at every click."""

from fracstudio.analyses.caching import cached_by_record
from fracstudio.model.picks import PickList
from fracstudio.model.well import Well


@cached_by_record
def picks_of(well: Well) -> PickList:
    return PickList.of(well)
