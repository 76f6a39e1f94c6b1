"""Picking a sinusoid on the image log, as a user does."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from fracstudio.gui.fractures.picker import TOOL as PICK_TOOL
from fracstudio.gui.tracks.tool_picker import ToolPicker
from fracstudio.gui.window import MainWindow
from fracstudio.plots.tracks.view import TrackView


def take_up_picking(window: MainWindow) -> None:
    for action, tool in window.findChild(ToolPicker).tools.items():
        action.setChecked(tool is PICK_TOOL)


def click_a_sinusoid(view: TrackView, depths: Sequence[float]) -> None:
    """At three depths, from left to right across the first image."""
    for _, left, width in view.image_tracks()[:1]:
        for share, depth in zip((0.2, 0.5, 0.8), depths, strict=True):
            x = left + share * width - view.horizontalScrollBar().value()
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(round(x), round(view.y_of(depth))))
