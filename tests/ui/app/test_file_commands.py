import errno
import os
import subprocess

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QPageSize
from PySide6.QtWidgets import QDialog

import workbench
from tests.programs import program
from tests.ui.driver import LEFT, PLAIN
from tests.ui.toy import KIND, Dots
from workbench.core import Output
from workbench.io import exports, storage
from workbench.io.files import write_file
from workbench_ui.widgets.form import ParameterForm

needs_links = pytest.mark.skipif(os.name == "nt", reason="a symbolic link needs a privilege there")


def cells_in(path):
    return storage.load(KIND, path).cells


def change_outside(path, *cells):
    write_file(path, KIND.write(Dots(cells=frozenset(cells)), "").data)


def test_a_modified_tab_is_marked_until_it_is_saved_or_undone(dots, saved):
    tabs = dots.window.tabs
    assert tabs.tabText(0) == "level.dots"
    dots.draw((2, 2))
    assert tabs.tabText(0) == "level.dots •"
    dots.press("Ctrl+Z")
    assert tabs.tabText(0) == "level.dots"
    dots.press("Ctrl+Y", "Ctrl+S")
    assert (tabs.tabText(0), cells_in(saved)) == ("level.dots", {(1, 1), (2, 2)})


def test_a_long_name_is_shortened_but_keeps_its_mark(dots, tmp_path):
    dots.save_as(tmp_path / f"{'long ' * 30}.dots")
    dots.draw((2, 2))
    title = dots.window.tabs.tabText(0)
    assert "…" in title
    assert title.endswith(".dots •")


def test_a_name_without_an_extension_gets_one_and_replaces_nothing_unasked(dots, tmp_path):
    dots.save_as(tmp_path / "plain")
    assert dots.document.path == tmp_path / "plain.dots"
    dots.press("Ctrl+W")
    dots.new("dots")
    dots.save_as(tmp_path / "plain", "Cancel")
    assert dots.document.path is None


@pytest.mark.parametrize(
    ("answer", "tabs", "count"), [("Cancel", 1, 1), ("Discard", 0, 1), ("Save", 0, 2)]
)
@pytest.mark.parametrize("keys", ["Ctrl+W", "Ctrl+Q"])
def test_closing_asks(dots, saved, keys, answer, tabs, count):
    dots.draw((2, 2))
    with dots.answering(answer):
        dots.press(keys)
    assert (dots.window.tabs.count(), len(cells_in(saved))) == (tabs, count)


def test_cancelling_the_file_dialog_cancels_the_close(dots):
    dots.draw((2, 2))
    with dots.answering("Save", "Cancel"):
        dots.press("Ctrl+W")
    assert dots.document.modified


def test_a_bad_file_is_explained_and_changes_nothing(dots, tmp_path):
    (bad := tmp_path / "&amp;bad.dots").write_text('{\n"format": ')
    before = dots.document
    with dots.answering(bad, "OK") as seen:
        dots.press("Ctrl+O")
    assert f"{bad}: line 2, column 11: this is not valid JSON" in seen[1]
    assert dots.window.documents() == [before]


@needs_links
def test_dropping_a_file_opens_it_and_a_second_time_shows_its_tab(dots, saved):
    dots.press("Ctrl+W")
    link = saved.with_name("link.dots")
    link.symlink_to(saved)
    for path in (saved, link):
        dots.new("dots")
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        drop = QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        dots.window.dropEvent(drop)
        dots.wait_until(lambda: dots.document.path == saved)
    assert dots.window.tabs.count() == 3


def test_open_recent(dots, saved):
    dots.press("Ctrl+W")
    recent = dots.window.menus.recent
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    assert dots.state.cells == {(1, 1)}


def test_a_failed_save_leaves_the_document_modified_and_can_be_retried(dots, saved, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    def free_space_and_retry(dialog):
        patch.undo()
        dots.click(dialog.defaultButton())

    dots.draw((2, 2))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with dots.answering("Cancel") as seen:
            dots.press("Ctrl+S")
        assert "the disk is full" in seen[0]
        assert dots.document.modified
        assert len(cells_in(saved)) == 1
        with dots.answering(free_space_and_retry):
            dots.press("Ctrl+S")
    assert not dots.document.modified
    assert len(cells_in(saved)) == 2


def test_a_read_only_file_can_be_saved_elsewhere(dots, saved):
    saved.chmod(0o444)
    dots.draw((2, 2))
    with dots.answering("Save As…", saved.with_name("other.dots")) as seen:
        dots.press("Ctrl+S")
    assert "read-only" in seen[0]
    assert len(cells_in(saved.with_name("other.dots"))) == 2


def test_a_lossy_format_asks_first(dots, tmp_path):
    dots.save_as(tmp_path / "a.lossy", "Cancel")
    assert not (tmp_path / "a.lossy").exists()
    dots.save_as(tmp_path / "a.lossy", "Save Anyway")
    assert (tmp_path / "a.lossy").exists()


def test_revert_to_an_earlier_save_is_undoable(dots, saved):
    dots.draw((2, 2))
    dots.press("Ctrl+S")
    versions = dots.window.menus.versions
    versions.aboutToShow.emit()
    versions.actions()[1].trigger()
    dots.settle()
    assert dots.state.cells == {(1, 1)}
    dots.press("Ctrl+Z")
    assert len(dots.state.cells) == 2


def test_an_unmodified_document_reloads_undoably_each_time(dots, saved):
    for cell in ((5, 5), (6, 6)):
        change_outside(saved, cell)
        dots.wait_until(lambda cell=cell: dots.state.cells == {cell})
    assert not dots.document.modified
    dots.press("Ctrl+Z")
    assert (dots.state.cells, dots.document.modified) == ({(5, 5)}, True)


def test_a_modified_document_asks_and_so_does_saving_over_the_change(dots, saved):
    dots.draw((2, 2))
    with dots.answering("Keep Mine"):
        change_outside(saved, (5, 5))
    assert len(dots.state.cells) == 2
    with dots.answering("Cancel"):
        dots.press("Ctrl+S")
    assert cells_in(saved) == {(5, 5)}
    with dots.answering("Overwrite"):
        dots.press("Ctrl+S")
    assert len(cells_in(saved)) == 2


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_a_file_that_is_lost_leaves_the_document_open_as_modified(dots, saved, harm):
    harm(saved)
    dots.wait_until(lambda: dots.document.modified)
    assert dots.state.cells == {(1, 1)}
    change_outside(saved, (5, 5))
    dots.wait_until(lambda: not dots.document.modified)
    assert dots.state.cells == {(5, 5)}


def test_export_again_and_on_every_save(dots, saved):
    def title_it(dialog):
        dots.qtbot.keyClicks(dialog.findChild(ParameterForm).fields["title"].line, "n=")
        dots.click(dialog.accept_button)

    target = saved.with_suffix(".count")
    with dots.answering(target, title_it):
        dots.press("Ctrl+Shift+E")
    assert target.read_text() == "n=1"
    dots.draw((2, 2))
    dots.press("Ctrl+E")
    assert target.read_text() == "n=2"
    dots.run("file.export_on_save")
    dots.draw((3, 3))
    dots.press("Ctrl+S")
    assert target.read_text() == "n=3"


def export_to(user, target, *answers):
    with user.answering(target, "Export", *answers) as seen:
        user.press("Ctrl+Shift+E")
    return seen[-1]


@needs_links
def test_an_export_spares_the_file_of_another_tab(dots, saved):
    before = saved.read_bytes()
    dots.new("dots")
    saved.with_suffix(".count").symlink_to(saved)
    assert "open in another tab" in export_to(dots, saved.with_suffix(".count"), "Cancel")
    assert saved.read_bytes() == before


def test_an_export_asks_once_before_it_replaces_a_companion(dots, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "render", lambda *_: Output(b"", companions={"art.png": b"new"}))
    art, target = tmp_path / "art.png", tmp_path / "a.count"
    art.write_text("mine")
    assert "art.png" in export_to(dots, target, "Cancel")
    assert (art.read_text(), target.exists()) == ("mine", False)
    export_to(dots, target, "Overwrite")
    assert art.read_text() == "new"
    with dots.answering():
        dots.press("Ctrl+E")


def test_a_save_that_meets_a_bug_says_so_each_time(dots, saved, monkeypatch):
    monkeypatch.setattr(storage, "serialise", lambda *_: 1 / 0)
    dots.draw((2, 2))
    with dots.answering("Retry", "Cancel") as seen:
        dots.press("Ctrl+S")
    assert ["was not saved" in text for text in seen] == [True, True]
    assert dots.document.modified


@pytest.mark.parametrize("changed", ["a.count", "art.png"])
def test_export_again_asks_about_what_someone_has_changed(dots, tmp_path, monkeypatch, changed):
    monkeypatch.setattr(exports, "render", lambda *_: Output(b"us", companions={"art.png": b"us"}))
    export_to(dots, tmp_path / "a.count")
    (tmp_path / changed).write_text("them")
    with dots.answering("Cancel") as seen:
        dots.press("Ctrl+E")
    assert changed in seen[0]
    assert (tmp_path / changed).read_text() == "them"
    with dots.answering("Overwrite"):
        dots.press("Ctrl+E", "Ctrl+E")
    assert (tmp_path / changed).read_text() == "us"


@pytest.mark.skipif(os.name == "nt", reason="there the print dialog is the system's own")
def test_printing_paints_the_pages_of_the_pdf(dots, tmp_path):
    def to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        QDialog.accept(dialog)

    dots.draw((2, 2), (4, 2))
    with dots.answering("Print…", to_file):
        dots.press("Ctrl+P")
    with dots.answering(tmp_path / "exported.pdf"):
        dots.press("Ctrl+Shift+E")
    reader = [program("pdftotext"), "-bbox"]
    printed, exported = (
        subprocess.check_output([*reader, tmp_path / name, "-"], text=True).split("<doc>")[1]
        for name in ("printed.pdf", "exported.pdf")
    )
    assert ">dots<" in printed
    assert printed == exported


@pytest.mark.skipif(os.name == "nt", reason="there the print dialog is the system's own")
def test_printing_keeps_the_chosen_paper_and_a_backup_of_the_file(dots, tmp_path):
    def to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "a.pdf"))
        dialog.printer().setPageSize(QPageSize(QPageSize.PageSizeId.A3))
        QDialog.accept(dialog)

    (tmp_path / "a.pdf").write_text("earlier")
    with dots.answering("Print…", to_file):
        dots.press("Ctrl+P")
    assert b"(A3)" in subprocess.check_output([program("pdfinfo"), tmp_path / "a.pdf"])
    assert [each.read_text() for each in workbench.backups(tmp_path / "a.pdf")] == ["earlier"]
