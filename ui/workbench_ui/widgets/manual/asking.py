"""Opening the manual at the section that explains a widget.

A section is named as a page in docs/ would link to it, such as `window.md#keys`.
"""

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from workbench_resources import manual
from workbench_ui.widgets.basics import action_button
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import language_in_use, tr

_SECTION = "manual_section"
_ACTION = "manual"


def set_section(widget: QWidget, section: str) -> None:
    """Name the section on `widget`, and on those of its dialogs that name none."""
    widget.setProperty(_SECTION, section)


def section_of(widget: QWidget) -> str:
    owner: QObject | None = widget
    while owner is not None and not owner.property(_SECTION):
        owner = owner.parent()
    return str(owner.property(_SECTION)) if owner else ""


def show_manual(asker: QWidget, section: str = "") -> None:
    """Open the manual at `section`, or else at the one on `asker`, or else at its first page."""
    from workbench_ui.widgets.manual.window import ManualWindow  # The first paint does without.

    # A modal dialog blocks every window but its own children.
    parent, direct = asker.window(), Qt.FindChildOption.FindDirectChildrenOnly
    shown = (each for each in parent.findChildren(ManualWindow, options=direct) if each.isVisible())
    window = next(shown, None) or ManualWindow(parent)
    name, _, anchor = (section or section_of(asker) or _first_page()).partition("#")
    window.show()
    window.search.clear()
    window.view.show_section(manual() / "docs" / name, anchor)
    window.raise_()
    window.activateWindow()


def _first_page() -> str:
    return "quick-start.ko.md" if language_in_use() == "ko" else "window.md"


def bind_f1(dialog: QWidget) -> QAction:
    """Make F1 in `dialog` open the manual, unless it does already. Returns the action."""
    for action in dialog.actions():
        if action.objectName() == _ACTION:
            return action
    action = QAction(icon("help-circle-outline", "muted"), tr("Manual"), dialog)
    action.setObjectName(_ACTION)
    action.setShortcut(Qt.Key.Key_F1)
    action.setToolTip(tr("Read about this in the manual (F1)"))
    action.triggered.connect(lambda: show_manual(dialog))
    dialog.addAction(action)
    return action


def help_button(dialog: QWidget, section: str) -> QToolButton:
    """Make F1 in `dialog` open the manual at `section`, and return a button that does so too."""
    set_section(dialog, section)
    button = action_button(bind_f1(dialog))
    button.setIconSize(QSize(16, 16))
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button
