"""What a user does in the window, for the tests of any panel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QLabel

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def panel(bench, key):
    bench.docks.show(key)
    return bench.docks.all[key].content()


def texts(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def type_into(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)


def drag(qtbot, widget, *places, modifier=PLAIN, release=True):
    """With the left button, from the first place through the others."""
    widget = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    qtbot.mousePress(widget, LEFT, modifier, places[0])
    for place in places[1:]:
        qtbot.wait(15)  # pyqtgraph drops moves that come faster
        qtbot.mouseMove(widget, place)
    if release:
        qtbot.mouseRelease(widget, LEFT, modifier, places[-1])
