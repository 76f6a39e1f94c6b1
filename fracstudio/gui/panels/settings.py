"""The panel with an analysis's settings and its Run button."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QVBoxLayout, QWidget

from fracstudio.analyses import setting_edits
from fracstudio.analyses.registry import analyses
from fracstudio.errors import InputError
from fracstudio.formats.store.database import Damaged
from fracstudio.gui.damage import DamageCover
from fracstudio.gui.forms import SettingsForm
from fracstudio.gui.next_steps import next_steps
from fracstudio.gui.selection import names_of
from fracstudio.gui.style import icon
from fracstudio.gui.widgets import button, label, scrolling, show_text, swap_content
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.choices import Choices
from fracstudio.model.subject import Subject


class SettingsPanel(QWidget):
    """Choices are kept on the selected wells or on the field, so they are saved and can be undone."""

    def __init__(self, bench: Workbench, run: Callable[..., object]) -> None:
        super().__init__()
        self._bench, self._run = bench, run
        self._last_chosen: list[str] = []
        self._key = ""
        self.form: SettingsForm | None = None
        self._picker = QComboBox()
        self._picker.activated.connect(lambda: self.choose(self._picker.currentData()))
        self._subject, self._problem = label(tone="heading"), label(tone="warning")
        self._body = scrolling()
        self.reset_button = button("", self._forget_all)
        self.run_button = button("", partial(bench.attempt, self._start), primary=True)
        buttons = QHBoxLayout()
        buttons.addWidget(self.reset_button)
        buttons.addWidget(self.run_button, 1)
        layout = QVBoxLayout(self)
        for widget in (self._picker, self._subject, self._body, self._problem):
            layout.addWidget(widget)
        layout.addLayout(buttons)
        self.cover = DamageCover(self, bench.document)
        bench.docks.all["settings"].follow(self._refresh, bench.selection.changed, bench.units_changed)

    def choose(self, key: str) -> None:
        self._keep_to(key)
        self._refresh()

    def _keep_to(self, key: str) -> None:
        """Until the user has taken up an analysis, the form is that of the next step."""
        self._last_chosen = list(dict.fromkeys([key, *self._last_chosen]))

    @property
    def _subjects(self) -> list[Subject]:
        """The current one first."""
        return [each for each in self._bench.selection.to_work_on if analyses()[self._key].runs_on(each)]

    def _refresh(self) -> None:
        self.cover.attempt(self._show_settings)

    def _show_settings(self) -> None:
        project, subject = self._bench.project, self._bench.selection.subject
        offered = {key: each for key, each in analyses().items() if each.runs_on(subject)}
        if subject is None or not offered:
            return
        chosen = [key for key in self._last_chosen if key in offered]
        wanted = chosen or [*(step.command for step in next_steps(project, subject)), *offered]
        analysis = offered[next(key for key in wanted if key in offered)]
        if analysis.key != self._key:
            self._picker.clear()
            for each in offered.values():
                self._picker.addItem(icon(each.icon), each.title, each.key)
            self._picker.setCurrentIndex(self._picker.findData(analysis.key))
            self._build(analysis.key)
        assert self.form
        self._subject.setText(names_of(self._subjects))
        self._show_origins(subject)
        try:
            settings = analysis.settings_for(project, subject)
            self.form.show_settings(project, subject, settings)
        except Damaged:
            raise
        except InputError as error:
            self._show_problem(error.message)
            return
        # A launcher asks for what is missing, and a run on several leaves out those that it cannot take.
        is_checked_later = self._key in self._bench.launchers or len(self._subjects) > 1
        self._show_problem(
            self.form.refusal or ("" if is_checked_later else analysis.obstacle(project, subject, settings))
        )

    def _build(self, key: str) -> None:
        self._key, analysis = key, analyses()[key]
        self.form = SettingsForm(analysis.settings_type)
        self.form.edited.connect(self._store)
        self.form.refused.connect(lambda cause: self._show_problem(cause) if cause else self._refresh())
        self.form.origin_menu_wanted.connect(self._fill_origin_menu)
        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setContentsMargins(0, 0, 2, 0)
        layout.addWidget(label(analysis.summary, "muted"))
        layout.addWidget(self.form)
        for text, command in self._bench.settings_buttons[key]:
            layout.addWidget(button(text, partial(self._bench.attempt, command)))
        layout.addStretch()
        swap_content(self._body, body)
        self.run_button.setText(tr("Start…") if key in self._bench.launchers else tr("Run"))

    def _show_problem(self, text: str) -> None:
        show_text(self._problem, text)
        self.run_button.setEnabled(not text)

    def _show_origins(self, subject: Subject) -> None:
        assert self.form
        project = self._bench.project
        own = tr("catalog") if isinstance(subject, Catalog) else tr("well")
        of_subject = own, tr("Chosen for {name}", name=names_of([subject]))
        of_field = tr("field"), tr("Chosen for the whole field")
        layers = setting_edits.layers_of(project, subject, self._key)
        self.form.show_origins({name: of_field if layer == "field" else of_subject for name, layer in layers.items()})
        has_own, has_field = bool(self._chosen_in(*self._subjects)), bool(self._chosen_in(project))
        self.reset_button.setEnabled(has_own or has_field)
        self.reset_button.setText(tr("As the field") if has_own and has_field else tr("Defaults"))
        self.reset_button.setToolTip(
            tr("Forget the choices made for the selection") if has_own else tr("Forget the choices made for the field")
        )

    def _fill_origin_menu(self, name: str, menu: QMenu) -> None:
        project, subject = self._bench.project, self._subjects[0]
        on_events = isinstance(subject, Catalog)
        menu.addAction(
            tr("Use for all catalogs") if on_events else tr("Use for all wells"), partial(self._use_for_all, name)
        )
        if name not in subject.own_settings(self._key):
            menu.addAction(tr("Go back to the default for the field"), partial(self._forget_in_field, [name]))
        elif name in project.own_settings(self._key):
            menu.addAction(tr("Go back to the field's value"), partial(self._forget, [name]))
        else:
            menu.addAction(tr("Go back to the default"), partial(self._forget, [name]))

    def _store(self, name: str, value: Any) -> None:
        if self.sender() is not self.form:  # A form that was replaced still hears that it lost the focus.
            return
        spec = next(spec for spec in analyses()[self._key].settings_type.specs() if spec.name == name)
        choose = setting_edits.chosen_for_field if spec.for_field else setting_edits.chosen_for_subjects
        self._keep_to(self._key)
        if subjects := self._subjects:
            self._bench.document.edit(
                tr("Change a setting"), choose(self._bench.project, subjects, self._key, name, value)
            )

    def _use_for_all(self, name: str) -> None:
        project = self._bench.project
        chosen = project.chosen(self._key, self._subjects[0]) if self._subjects else {}
        if name in chosen:
            changed = setting_edits.chosen_for_field(project, project.subjects, self._key, name, chosen[name])
            self._bench.document.edit(tr("Use a setting for the field"), changed)

    def _forget(self, names: list[str]) -> None:
        changed = setting_edits.forgotten_by_subjects(self._bench.project, self._subjects, self._key, names)
        self._bench.document.edit(tr("Forget chosen settings"), changed)

    def _forget_in_field(self, names: list[str]) -> None:
        changed = setting_edits.forgotten(self._bench.project, self._key, names)
        self._bench.document.edit(tr("Forget the field's settings"), changed)

    def _forget_all(self) -> None:
        """One layer at a click: the selection's own choices, or else the field's."""
        if own := self._chosen_in(*self._subjects):
            self._forget(own)
        else:
            self._forget_in_field(self._chosen_in(self._bench.project))

    def _chosen_in(self, *layers: Choices) -> list[str]:
        """Only the form's own settings: the zone parameters that are kept beside them have their own editor."""
        names = (spec.name for spec in analyses()[self._key].settings_type.specs())
        return [name for name in names if any(name in layer.own_settings(self._key) for layer in layers)]

    def _start(self) -> None:
        self._keep_to(self._key)
        if subjects := self._subjects:
            self._bench.launchers.get(self._key, partial(self._run, self._key, *subjects))()
