"""The docks around the tabs. Each shows the current editor's panel, or hides if it has none."""

from collections.abc import Mapping

from PySide6.QtCore import QByteArray, QObject, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QHBoxLayout,
    QMainWindow,
    QStackedWidget,
    QTabBar,
    QTabWidget,
    QToolButton,
    QWidget,
)

from workbench_ui.editor.docks import ANALYSIS, HISTORY, LEVELS, PROBLEMS, PROPERTIES, TOOLS, Dock
from workbench_ui.widgets.basics import line
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

_COLUMNS = {
    Qt.DockWidgetArea.LeftDockWidgetArea: (TOOLS, LEVELS),
    Qt.DockWidgetArea.RightDockWidgetArea: (PROPERTIES, ANALYSIS),
}
_COLUMN_WIDTHS = {TOOLS: 260, PROPERTIES: 300}
_BARS_HEIGHT = 120
_LAST_TABS = (HISTORY, PROBLEMS)
"""The docks whose tabs come last. Problems ends the row, since its title grows by a count."""

View = dict[str, int]
"""The ids of the docks in front, with their heights. Kinds share places, but not these."""


class _TitleBar(QWidget):
    """A dock's title bar, which takes no room while a tab names the dock."""

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__()
        title = line(dock.windowTitle())
        dock.windowTitleChanged.connect(title.setText)
        close = QToolButton()
        close.setIcon(icon("close", "muted"))
        close.setIconSize(QSize(14, 14))
        close.setAccessibleName(tr("Close"))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.clicked.connect(dock.close)
        self.content = QWidget()
        self.content.setObjectName("dockTitle")
        row = QHBoxLayout(self.content)
        row.setContentsMargins(10, 2, 2, 2)
        row.addWidget(title, stretch=1)
        row.addWidget(close)
        holder = QHBoxLayout(self)
        holder.setContentsMargins(0, 0, 0, 0)
        holder.addWidget(self.content)


class _DockWidget(QDockWidget):
    def __init__(self, dock: Dock, window: QMainWindow) -> None:
        super().__init__(tr(dock.title), window)
        self.setObjectName(dock.id)
        self.title_bar = _TitleBar(self)
        self.setTitleBarWidget(self.title_bar)
        self.stack = QStackedWidget()
        self.stack.setObjectName("panel")
        self.setWidget(self.stack)
        self.toggle = QAction(tr(dock.title), self, checkable=True, checked=True)
        self.toggle.setStatusTip(tr("Show or hide this dock"))

    def show_panel(self, panel: QWidget) -> None:
        old = self.stack.currentWidget()
        if old is not panel:
            panel.setAccessibleName(panel.accessibleName() or self.windowTitle())
            self.stack.addWidget(panel)
            if old is not None:
                self.stack.removeWidget(old)  # Or the dock stays as large as that one needs.
                old.hide()
            panel.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.toggle.setChecked(False)
        super().closeEvent(event)


class Docks(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.widgets: dict[Dock, _DockWidget] = {}
        self._panels: Mapping[Dock, QWidget] = {}
        self._closed: set[str] = set()
        self._away = False
        self._needs_widths = True
        self._views: dict[str, View] = {}
        self._moved = QTimer(self, singleShot=True, interval=0)
        self._moved.timeout.connect(self._fold_titles)
        # Grouped dragging is what lets a dock be dragged by its tab.
        options = QMainWindow.DockOption
        window.setDockOptions(
            window.dockOptions() | options.AllowNestedDocks | options.GroupedDragging
        )
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        for dock in (TOOLS, LEVELS, *_LAST_TABS, PROPERTIES, ANALYSIS):
            self._create(dock)
        self.reset()

    def show_panels(self, panels: Mapping[Dock, QWidget]) -> None:
        is_another_kind = panels.keys() != self._panels.keys()
        if is_another_kind:
            self._note_view()
        self._panels = panels
        new = []
        for dock, panel in panels.items():
            if dock not in self.widgets and not self._window.restoreDockWidget(self._create(dock)):
                self._put_beside(dock)
                new.append(dock)
            self.widgets[dock].show_panel(panel)
        self._update_visibility()
        if is_another_kind:
            self._order_tabs(new)
            self._show_view()

    def bring_forward(self, dock: Dock) -> None:
        self.widgets[dock].toggle.setChecked(True)
        self.widgets[dock].raise_()

    def show_count(self, dock: Dock, count: int) -> None:
        number = "99+" if count > 99 else str(count)
        self.widgets[dock].setWindowTitle(tr(dock.title) + (f" {number}" if count else ""))

    def put_away(self, away: bool) -> None:
        """Hide them all for a while, without closing any."""
        self._note_view()
        self._away = away
        self._update_visibility()
        self._show_view()

    def focus_next(self, middle: QWidget) -> None:
        """Give the keyboard to the next open dock, and after the last to `middle`."""
        stops = [widget for widget in self.widgets.values() if not widget.isHidden()]
        focused = QApplication.focusWidget()
        here = next(
            (i for i, stop in enumerate(stops) if focused and stop.isAncestorOf(focused)), -1
        )
        for stop in stops[here + 1 :]:
            stop.raise_()
            inputs = (each for each in stop.stack.findChildren(QWidget) if _takes_tab(each))
            if (target := next(inputs, None)) is not None:
                break
        else:
            target = middle
        target.activateWindow()
        target.setFocus(Qt.FocusReason.TabFocusReason)

    def toggles(self) -> list[QAction]:
        return [widget.toggle for dock, widget in self.widgets.items() if dock in self._panels]

    def reset(self) -> None:
        self._closed.clear()
        for widget in self.widgets.values():
            widget.setFloating(False)
            self._window.removeDockWidget(widget)
        for area, column in _COLUMNS.items():
            for dock in column:
                self._window.addDockWidget(area, self.widgets[dock])
        for dock in sorted(self.widgets, key=lambda dock: dock in _LAST_TABS):
            if dock.beside:
                self._put_beside(dock)
        self._needs_widths = True
        self._views.clear()
        self._update_visibility()
        self._show_view()

    def save(self) -> dict[str, object]:
        state = bytes(self._window.saveState().toBase64().data()).decode("ascii")
        self._note_view()
        if self._needs_widths:  # No dock has been on show, so none has a size worth keeping.
            return {}
        return {"state": state, "closed": sorted(self._closed), "views": self._views}

    def restore(self, saved: Mapping[str, object]) -> None:
        state, closed = saved.get("state"), saved.get("closed")
        if not isinstance(state, str) or not isinstance(closed, list):
            return
        if self._window.restoreState(QByteArray.fromBase64(state.encode("ascii", "ignore"))):
            self._closed = set(map(str, closed))
            self._needs_widths = False
            views = saved.get("views")
            if isinstance(views, dict):
                self._views = {key: view for key, view in views.items() if _is_view(view)}
        self._update_visibility()

    def _create(self, dock: Dock) -> _DockWidget:
        widget = self.widgets[dock] = _DockWidget(dock, self._window)
        widget.toggle.toggled.connect(lambda wanted: self._toggled(dock, wanted))
        for signal in (widget.dockLocationChanged, widget.topLevelChanged):
            signal.connect(self._note_move)
        return widget

    def _put_beside(self, dock: Dock) -> None:
        neighbour = self.widgets[dock.beside or PROPERTIES]
        if neighbour.isFloating():
            self._window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.widgets[dock])
        else:
            self._window.tabifyDockWidget(neighbour, self.widgets[dock])
            neighbour.raise_()

    def _order_tabs(self, new: list[Dock]) -> None:
        self._lay_out()  # Qt knows of a tab only once it is laid out.
        for dock in new:
            beside = self._window.tabifiedDockWidgets(self.widgets[dock])
            for last in (self.widgets[each] for each in _LAST_TABS):
                if last in beside:
                    self._window.removeDockWidget(last)
                    self._window.tabifyDockWidget(self.widgets[dock], last)
                    last.show()

    def _note_move(self) -> None:
        self._moved.start()

    def _fold_titles(self) -> None:
        for widget in self.widgets.values():
            tabs = [] if widget.isFloating() else self._window.tabifiedDockWidgets(widget)
            widget.title_bar.content.setHidden(not all(tab.isHidden() for tab in tabs))

    def _toggled(self, dock: Dock, wanted: bool) -> None:
        if wanted == (dock.id in self._closed):
            self._closed ^= {dock.id}
            self._update_visibility()
            self.widgets[dock].raise_()

    def _update_visibility(self) -> None:
        for dock, widget in self.widgets.items():
            wanted = dock.id not in self._closed
            widget.toggle.setChecked(wanted)
            widget.setVisible(wanted and dock in self._panels and not self._away)
        self._fold_titles()

    def _view_key(self) -> str:
        return " ".join(sorted(dock.id for dock in self._panels))

    def _docked(self) -> dict[Dock, _DockWidget]:
        widgets = self.widgets.items()
        return {dock: each for dock, each in widgets if not (each.isHidden() or each.isFloating())}

    def _note_view(self) -> None:
        if self._panels and self._window.isVisible() and not self._away:
            self._lay_out()
            # Qt keeps a dock that is behind another's tab outside the window.
            self._views[self._view_key()] = {
                dock.id: self._height_with_tabs(widget)
                for dock, widget in self._docked().items()
                if widget.geometry().right() >= 0
            }

    def _height_with_tabs(self, widget: QDockWidget) -> int:
        above = widget.geometry().topLeft() + QPoint(1, -2)
        bars = (bar for bar in self._window.children() if isinstance(bar, QTabBar))
        tabs = [bar for bar in bars if bar.isVisible() and bar.geometry().contains(above)]
        return widget.height() + (tabs[0].height() if tabs else 0)

    def _first_view(self) -> View:
        """A kind's first view: the editor's first dock of each group, and room for the tools."""
        fronts = {dock.beside or dock: dock for dock in reversed([*self._panels])}
        fronts |= {dock: dock for dock in self._panels if dock.beside is None}
        column = self._window.height() - _BARS_HEIGHT
        heights = dict.fromkeys(fronts, column // 2)
        if TOOLS in fronts:
            needed = self._panels[TOOLS].sizeHint() + self.widgets[TOOLS].title_bar.sizeHint()
            heights[TOOLS] = min(needed.height(), column * 3 // 5)
            heights[LEVELS] = column - heights[TOOLS]
        if fronts.get(ANALYSIS) is ANALYSIS:
            # A panel asks for more than half of its column by its vertical stretch.
            shares = max(self._panels[ANALYSIS].sizePolicy().verticalStretch(), 1)
            heights[ANALYSIS] = column * shares // (shares + 1)
            heights[PROPERTIES] = column - heights[ANALYSIS]
        return {dock.id: heights.get(home, column // 2) for home, dock in fronts.items()}

    def _show_view(self) -> None:
        view = self._views.get(self._view_key()) or self._first_view()
        fronts = {
            widget: view[dock.id] for dock, widget in self._docked().items() if dock.id in view
        }
        for widget in fronts:
            widget.raise_()
        self._lay_out()
        self._fold_titles()
        self._window.resizeDocks([*fronts], [*fronts.values()], Qt.Orientation.Vertical)
        if self._needs_widths and self._panels:
            self._needs_widths = False
            widths = {self.widgets[dock]: width for dock, width in _COLUMN_WIDTHS.items()}
            self._window.resizeDocks([*widths], [*widths.values()], Qt.Orientation.Horizontal)

    def _lay_out(self) -> None:
        if layout := self._window.layout():
            layout.activate()


def _is_view(value: object) -> bool:
    return isinstance(value, dict) and all(type(h) is int and 0 < h < 2**16 for h in value.values())


def _takes_tab(widget: QWidget) -> bool:
    accepts = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return bool(accepts) and widget.isVisible() and widget.isEnabled()
