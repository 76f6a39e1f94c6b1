"""The rock classes that the geologist has given at single depths, or for short intervals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, stated, table_of
from fracstudio.kinds.marks import Beds, Mark, Placing, Pointers, Rank
from fracstudio.messages import listed, tr, trn
from fracstudio.model.lithology import Answer, rock_title
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

Answers = tuple[Answer, ...]


class AnswersHandler(Handler[Answers]):
    record, key, title, icon = Answer, "answers", tr("Answers"), "cursor-default-click-outline"
    grouped = True

    def draw(self, data: Answers, well: Well, project: Project) -> Iterator[Mark]:
        if any(answer.label for answer in data):
            placing = Placing(Rank.ANSWERS, 0.55)
            yield Pointers(
                key=(self.key, "", ""), title=self.title, source=data, beds=lambda: _beds(data), placing=placing
            )

    def table(self, data: Answers, well: Well) -> Table:
        top, base, codes, labels = _beds(data)
        return table_of(well, {"top": top, "base": base}, [Column("lithology", np.array(labels, dtype=object)[codes])])

    def describe(self, data: Answers, well: Well) -> Description:
        top, base, _, labels = _beds(data)
        facts = stated(depths_fact(np.r_[top, base], well), (tr("Classes"), listed(map(rock_title, labels))))
        return Description(self.title, trn("{count:,} answer", "{count:,} answers", len(top)), facts)

    def moved(self, data: Answers, to: DepthMap) -> Answers:
        return tuple(replace(answer, top=to.one(answer.top), base=to.one(answer.base)) for answer in data)


def _beds(answers: Answers) -> Beds:
    """A question that was skipped has no label, and is left out."""
    given = [answer for answer in answers if answer.label]
    top, base = np.array([(answer.top, answer.base) for answer in given]).reshape(-1, 2).T
    return Beds.labelled(top, base, (answer.label for answer in given))
