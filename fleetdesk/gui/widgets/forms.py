"""Loading the Qt Designer forms."""

from collections.abc import Callable
from importlib.resources import files
from inspect import get_annotations

from PySide6.QtCore import QBuffer, QEvent, Qt
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QSpinBox, QWidget

from fleetdesk.gui.widgets.controls import column, keep_unit_in_number
from fleetdesk.gui.widgets.notice import Notice


class _Loader(QUiLoader):
    def __init__(self, kinds: dict[str, Callable[[QWidget | None], QWidget]]) -> None:
        super().__init__()
        self.clearPluginPaths()
        self._kinds = kinds

    def createWidget(self, class_name: str, parent: QWidget | None = None, name: str = "") -> QWidget:
        if class_name not in self._kinds:
            return super().createWidget(class_name, parent, name)
        widget = self._kinds[class_name](parent)
        widget.setObjectName(name)
        return widget


def load_form(owner: QWidget, name: str) -> QWidget:
    """Load a form, and give `owner` the widget of the same name for each attribute that its class annotates."""
    fields = get_annotations(type(owner))
    source = QBuffer()
    source.setData(files("fleetdesk.ui").joinpath(f"{name}.ui").read_bytes())
    ours = {kind.__name__: kind for kind in fields.values() if kind.__module__.startswith("fleetdesk")}
    form = _Loader(ours).load(source, owner)
    for field, kind in fields.items():
        widget = form.findChild(kind, field)
        assert widget, f"{name}.ui has no {kind.__name__} called {field}"
        setattr(owner, field, widget)
    for spin in form.findChildren(QSpinBox):
        keep_unit_in_number(spin)
    return form


class Dialog(QDialog):
    """A body with OK and Cancel. A mistake keeps it open, with the reason shown and nothing lost."""

    def __init__(self, parent: QWidget, body: str | QWidget, ok_text: str = "OK") -> None:
        """`body` is a widget or the name of a form. Its window title becomes the dialog's."""
        super().__init__(parent)
        self.body = load_form(self, body) if isinstance(body, str) else body
        self.notice = Notice()
        self.buttons = QDialogButtonBox()
        self.buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self.ok_button = self.buttons.addButton(ok_text, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column((self.body, 1), self.notice, self.buttons, margin=14, spacing=10))
        self.ok_button.setDefault(True)
        self.setWindowTitle(self.body.windowTitle())
        self.setMinimumWidth(420)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def submit(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        with self.notice.catching():
            self.submit()
            super().accept()

    def event(self, event: QEvent) -> bool:
        # A window with wrapped text does not grow by itself, and would squeeze the fields instead.
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        return super().event(event)
