"""The clipboard: a clip in one of our own formats, and text for other programs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from workbench.core import DocumentError, Text, limits
from workbench.io.codec import Record
from workbench.io.file_format import FileFormat
from workbench_ui.editor.document import Document

_SOURCE = "application/x-level-workbench-source"


@dataclass(frozen=True)
class Pasted(Generic[Record]):
    clip: Record
    at_home: bool
    """Whether it was copied from the document that it goes into; see `entities.renumbered`."""


class Clipboard(Generic[Record]):
    """Copies and pastes clips, with progress. Failures are reported as the document's refusals."""

    def __init__(self, document: Document[Any], clip_format: FileFormat[Record]) -> None:
        self._document = document
        self._format = clip_format
        self._mime_type = f"application/x-{clip_format.name}"

    @property
    def has_clip(self) -> bool:
        content = QGuiApplication.clipboard().mimeData()
        return content is not None and content.hasFormat(self._mime_type)

    @property
    def text(self) -> str:
        return QGuiApplication.clipboard().text()

    def copy(self, make_clip: Callable[[], Record], text: str = "") -> bool:
        """Copy the clip that `make_clip` makes on a thread. False if refused or cancelled."""
        data = self._document.wait_for(Text("Copying"), lambda _: self._format.write(make_clip()))
        if data is not None:
            content = QMimeData()
            content.setData(self._mime_type, data)
            content.setData(_SOURCE, self._document.token)
            if text:
                content.setText(text)
            QGuiApplication.clipboard().setMimeData(content)
        return data is not None

    def paste(self) -> Pasted[Record] | None:
        content = QGuiApplication.clipboard().mimeData()
        if content is None or not content.hasFormat(self._mime_type):
            cause = Text("the clipboard holds nothing that can be pasted here")
            self._document.refused.emit(DocumentError(cause))
            return None
        data = bytes(content.data(self._mime_type).data())
        at_home = bytes(content.data(_SOURCE).data()) == self._document.token
        return self._document.wait_for(Text("Pasting"), lambda _: Pasted(self._read(data), at_home))

    def _read(self, data: bytes) -> Record:
        limits.require_within(len(data), limits.FILE_BYTES, Text("the file's size in bytes"))
        return self._format.read(data)
