"""The events seen along the well, with the tops and the neighbouring wells."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fracstudio.analyses.stages.gun_barrel import Barrel
from fracstudio.messages import tr
from fracstudio.plots.events.bodies import body_note
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.projection import Projection
from fracstudio.plots.pens import font, paint_notes, pen, polygon, text_box, tinted, write, write_if_free

NEIGHBOURS = 2.0
"""The view takes in the wells that pass within this many times the events' own reach."""


class GunBarrelPlot(Projection):
    def follows(self, before: Cloud, cloud: Cloud) -> bool:
        return before.stage is not cloud.stage

    def aim(self, cloud: Cloud) -> None:
        if (view := cloud.stage) is None:
            self.place_none(QRectF(0, 0, 1, 1))
            return
        barrel, angle = view.barrel, np.radians(view.barrel.heading)
        basis = np.array([[np.cos(angle), -np.sin(angle), 0], [0, 0, -1]])
        around = cloud.framed
        reach = NEIGHBOURS * np.abs((around - barrel.centre) @ basis.T).max()
        passing = [xyz for _, xyz in barrel.wells if len(xyz) == 1 and np.linalg.norm(xyz - barrel.centre) < reach]
        middle = np.array([basis[0] @ (cloud.space.centre - barrel.centre), -cloud.space.centre[2]])
        self.vb.invertY()
        self.look(cloud, basis, middle, np.vstack([around, *passing]))
        self.leave_out(~view.events)

    def titles(self) -> tuple[str, str]:
        barrel = self.cloud.stage.barrel if self.cloud and self.cloud.stage else None
        if barrel is None:
            return "", ""
        return tr("Offset towards {azimuth:03.0f}°", azimuth=round(barrel.heading + 90) % 360), tr("Depth")

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        if (cloud := self.cloud) is None or cloud.stage is None:
            return
        theme, barrel = cloud.theme, cloud.stage.barrel
        self.paint_grid(painter, area, tinted(theme.grid, 0.6))
        self.paint_body(painter, cloud)
        thinned = self.paint_dots(painter)
        has_tops = self._paint_tops(painter, cloud, barrel, area)
        self._paint_wells(painter, cloud, barrel, area)
        notes = [
            (_direction(barrel), theme.text),
            (tr("The well's position is assumed.") if barrel.hole and barrel.hole.is_supposed else "", theme.warning),
            (tr("Tops of {well}, drawn level", well=barrel.tops_well) if has_tops else "", theme.muted),
            (body_note(cloud, bool(self.limit)) if self.with_key else "", theme.accent),
            (thinned, theme.muted),
        ]
        paint_notes(painter, area, notes, theme)

    def _paint_tops(self, painter: QPainter, cloud: Cloud, barrel: Barrel, area: QRectF) -> bool:
        """Returns whether any is in sight. A name stands under its line, in its own zone."""
        stroke, named_to = pen(cloud.theme.muted), -np.inf
        stroke.setStyle(Qt.PenStyle.DashLine)
        painter.setFont(font())
        for name, height in sorted(barrel.tops, key=lambda top: -top[1]):
            y = self.pixels(np.array([0, -height]))[1]
            if area.top() <= y <= area.bottom():
                painter.setPen(stroke)
                painter.drawLine(QLineF(area.left(), y, area.right(), y))
                box = text_box(painter, name, np.array([area.right() - 2, y + 1]), np.array([-1, 1]))
                if box.top() > named_to:
                    write(painter, box, name, cloud.theme.muted, cloud.theme.background)
                    named_to = box.bottom()
        return bool(np.isfinite(named_to))

    def _paint_wells(self, painter: QPainter, cloud: Cloud, barrel: Barrel, area: QRectF) -> None:
        """A ring where one passes through the view. The stage's own has a dot in it."""
        theme, names = cloud.theme, list[QRectF]()
        painter.setFont(font(bold=True))
        for name, xyz in barrel.wells:
            xy = self.to_pixels(xyz)
            painter.setPen(pen(theme.text, 1.8))
            if len(xy) > 1:
                painter.drawPolyline(polygon(xy.clip(-1e4, 1e4)))
                middle = np.abs(xy[:, 1] - area.center().y()).argmin()
                at = np.array([xy[middle, 0], min(area.center().y(), xy[:, 1].max())])
            else:
                is_own = barrel.hole and name == barrel.hole.well.name
                at = xy[0]
                painter.setBrush(QColor(theme.background))
                painter.drawEllipse(QPointF(*at), 5, 5)
                if is_own:
                    painter.drawEllipse(QPointF(*at), 1, 1)
            box = text_box(painter, name, at + np.array([6, -3]), np.array([1, -1]))
            if box.right() > area.right():
                box.moveRight(at[0] - 6)
            if area.contains(QPointF(*at)):
                write_if_free(painter, box, name, theme.text, theme.background, names)


def _direction(barrel: Barrel) -> str:
    heading = round(barrel.heading) % 360
    if barrel.hole is None:
        return tr("No well is placed. Looking towards {azimuth:03d}°", azimuth=heading)
    if barrel.is_along_hole:
        return tr("Along {well}, towards {azimuth:03d}°", well=barrel.hole.well.name, azimuth=heading)
    return tr("{well} is steep. Looking towards {azimuth:03d}°", well=barrel.hole.well.name, azimuth=heading)
