"""Beachballs, read back from their pixels."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from fracstudio.model.mechanisms import Couples
from fracstudio.plots.events.beachballs import RADIUS, paint_ball
from fracstudio.plots.events.stereonet import Layer


@pytest.mark.parametrize(
    "angles", [(6, 78, 168), (0, 45, 90), (120, 60, -90), (200, 90, 0), (30, 0, 20), (75, 35, -40)]
)
def test_the_compressional_quadrants_are_filled(qapp, angles):
    (normal,), (slip,) = Couples.of(*np.array(angles, float)[:, None])
    image = QImage(200, 200, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(100 / RADIUS, 100 / RADIUS)
        paint_ball(painter, np.full(2, RADIUS), normal, slip, QColor("red"))
    rays = np.random.default_rng(0).normal(size=(500, 3))
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    motion = (rays @ normal) * (rays @ slip)
    clear = (np.abs(motion) > 0.05) & (np.abs(rays[:, 2]) > 0.2)
    pixels = (100 + Layer("", rays[clear], "").places * (100, -100)).astype(int).tolist()
    assert [image.pixelColor(x, y) == QColor("red") for x, y in pixels] == (motion[clear] > 0).tolist()
