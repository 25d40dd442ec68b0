"""The manual's window: contents or search results on the left, and the page on the right."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.core import Text
from workbench_ui.widgets.basics import PanelList, fit_on_screen, icon_button
from workbench_ui.widgets.manual.page_view import PageView
from workbench_ui.widgets.manual.sections import Section, anchor_of, pages, search, sections_of
from workbench_ui.widgets.translate import tr

_SIDE_WIDTH, _PAGE_WIDTH = 290, 830
_MOST_RESULTS = 40
_SECTION = Qt.ItemDataRole.UserRole


class ManualWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Manual"))
        self._sections = [section for page in pages() for section in sections_of(page)]
        self._found: list[Section] = []
        self.view = PageView()
        self.view.setAccessibleName(tr("Manual"))
        self.search = QLineEdit(placeholderText=tr("Search the manual"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the manual"))
        self.results = PanelList(tr("Search the manual"), tr("No section has all those words."))
        self.results.hide()
        self.contents = QTreeWidget()
        self.contents.setIndentation(14)
        self.contents.setHeaderHidden(True)
        self.contents.setAccessibleName(tr("Contents"))
        self._rows: dict[tuple[Path, str], QTreeWidgetItem] = {}
        self._list_contents()
        self._lay_out()
        fit_on_screen(self, _SIDE_WIDTH + _PAGE_WIDTH, 800)
        self.search.textChanged.connect(self._search)
        self.results.currentRowChanged.connect(self._show_result)
        self.contents.currentItemChanged.connect(self._show_row)
        self.contents.itemClicked.connect(self._show_row)
        self.view.sourceChanged.connect(self._follow_page)
        QShortcut(QKeySequence.StandardKey.Find, self, self._start_search)
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and the arrows go through the results while the search field has the keyboard."""
        steps = {Qt.Key.Key_Return: 1, Qt.Key.Key_Enter: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
        if self._found and (step := steps.get(Qt.Key(event.key()))):
            self.results.setCurrentRow((self.results.currentRow() + step) % len(self._found))
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        back = icon_button(Text("Back"), "arrow-left", self.view.backward)
        back.setEnabled(False)
        back.setShortcut(QKeySequence.StandardKey.Back)
        self.view.backwardAvailable.connect(back.setEnabled)
        top = QHBoxLayout()
        top.addWidget(back)
        top.addWidget(self.search)
        side = QWidget()
        side.setObjectName("panel")
        column = QVBoxLayout(side)
        column.addLayout(top)
        column.addWidget(self.contents)
        column.addWidget(self.results)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        halves = QSplitter()
        halves.addWidget(side)
        halves.addWidget(self.view)
        halves.setSizes([_SIDE_WIDTH, _PAGE_WIDTH])
        halves.setCollapsible(1, False)
        row.addWidget(halves)

    def _list_contents(self) -> None:
        for section in self._sections:
            parent = self._rows.get((section.page, ""))
            row = QTreeWidgetItem(parent or self.contents.invisibleRootItem(), [section.heading])
            row.setSizeHint(0, QSize(0, self.fontMetrics().height() + 8))
            row.setData(0, _SECTION, section)
            self._rows[section.page, anchor_of(section.heading) if parent else ""] = row

    def _words(self) -> list[str]:
        return self.search.text().lower().split()

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _search(self) -> None:
        words = self._words()
        self._found = []
        self.results.clear()
        self._found = search(self._sections, words)[:_MOST_RESULTS] if words else []
        for section in self._found:
            place = " › ".join(dict.fromkeys([section.page_title, section.heading]))
            self.results.addItem(place)
        self.results.setVisible(bool(words))
        self.contents.setHidden(bool(words))
        self.results.setCurrentRow(0)
        self._mark_words()

    def _show_result(self, row: int) -> None:
        if 0 <= row < len(self._found):
            self._show(self._found[row])

    def _show_row(self, row: QTreeWidgetItem | None) -> None:
        if row is not None:
            self._show(row.data(0, _SECTION))

    def _show(self, section: Section) -> None:
        is_top = section.heading == section.page_title
        self.view.show_section(section.page, "" if is_top else anchor_of(section.heading))

    def _follow_page(self) -> None:
        if row := self._rows.get((self.view.page, self.view.url.fragment())):
            with QSignalBlocker(self.contents):
                self.contents.collapseAll()
                (row.parent() or row).setExpanded(True)
                self.contents.setCurrentItem(row)
        self._mark_words()

    def _mark_words(self) -> None:
        self.view.mark([word for word in self._words() if len(word) > 1])
