"""The sheet of Tight rock's settings by zone."""

from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from fracstudio.analyses.tight_rock import ANALYSIS
from fracstudio.analyses.tight_rock.settings import BY_ZONE, KEY, TightRockSettings, zone_choices
from fracstudio.formatting import number
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.widgets import button, label, scrolling, swap_content, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import shortened, tr
from fracstudio.model.project import Project
from fracstudio.model.well import Well

SPECS = [spec for name in BY_ZONE for spec in TightRockSettings.specs() if spec.name == name]
MOST_ROWS_SHOWN = 12


class ZoneSheet(QDialog):
    """A row for each of a well's zones. Each value is an edit of its own, made as it is typed."""

    def __init__(self, bench: Workbench, well: Well) -> None:
        super().__init__(bench)
        self._bench, self._well_id = bench, well.id
        self._zones = list(dict.fromkeys(span.zone for span in bench.project.zones_of(well)))
        self.fields: dict[tuple[str, str], NumberField] = {}
        """By zone id and setting."""
        self.setWindowTitle(tr("Tight rock by zone"))
        self.finished.connect(self.deleteLater)
        bench.document.replaced.connect(self.reject)
        self.holder, self._area = QComboBox(), scrolling()
        self.holder.addItems([shortened(well.name), tr("The whole field")])
        self.holder.activated.connect(self._fill)
        head, column = QHBoxLayout(), QVBoxLayout(self)
        head.addWidget(label(tr("Settings of"), wrap=False))
        head.addWidget(self.holder)
        head.addWidget(label(tr("A grey value holds until you type another."), "muted", wrap=False), 1)
        close = button(tr("Close"), self.accept)
        close.setAutoDefault(False)
        head.addWidget(close)
        column.addLayout(head)
        column.addWidget(self._area)
        self._fill()
        em = self.fontMetrics().height()
        self.resize(min(74 * em, bench.width()), (8 + 2 * min(len(self._zones), MOST_ROWS_SHOWN)) * em)

    def _held_by(self) -> Project | Well:
        return self._bench.project if self.holder.currentIndex() else self._bench.project.well(self._well_id)

    def _fill(self) -> None:
        sheet = QWidget()
        grid = QGridLayout(sheet)
        for place, spec in enumerate(SPECS, 1):
            heading = label(spec.label)
            heading.setToolTip(tip(spec.help))
            grid.addWidget(heading, 0, place)
        for row, zone in enumerate(self._zones, 1):
            grid.addWidget(label(shortened(zone.name), wrap=False), row, 0)
            own, beneath = self._held_by().own_settings(KEY, zone.id), self._beneath(zone.id)
            for place, spec in enumerate(SPECS, 1):
                usual = getattr(beneath, spec.name)
                blank = spec.blank if usual is None else number(usual, 4)
                field = NumberField(own.get(spec.name), unit=spec.unit, low=spec.low, high=spec.high, blank=blank)
                field.edited.connect(lambda value, zone=zone, name=spec.name: self._choose(zone.id, name, value))
                self.fields[zone.id, spec.name] = field
                grid.addWidget(field, row, place)
        grid.setRowStretch(len(self._zones) + 1, 1)
        swap_content(self._area, sheet)

    def _beneath(self, zone: str) -> TightRockSettings:
        """What holds in a zone when nothing is typed in its row."""
        project = self._bench.project
        if self.holder.currentIndex():
            return TightRockSettings().with_values(project.own_settings(KEY))
        well = project.well(self._well_id).with_settings(KEY, {}, zone)
        return ANALYSIS.settings_for(project, well).with_values(zone_choices(project, well, zone))

    def _choose(self, zone: str, name: str, value: float | None) -> None:
        holder = self._held_by()
        values = {**holder.own_settings(KEY, zone), name: value}
        kept = {each: chosen for each, chosen in values.items() if chosen is not None}
        self._bench.document.edit(tr("Change a zone's setting"), holder.with_settings(KEY, kept, zone))
