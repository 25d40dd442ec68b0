import errno
import os
import signal
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from workbench.core import DocumentError, limits
from workbench.io.files import read_file, write_file, write_files

OLD, NEW = b"old " * 50_000, b"new " * 90_000
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


@pytest.fixture
def target(tmp_path):
    (tmp_path / "level").write_bytes(OLD)
    return tmp_path / "level"


# Forks a real process for every line that a write runs, and kills it there.
KILLER = """
import itertools, os, signal, sys
from pathlib import Path
from workbench.io import files

target = Path(sys.argv[1])
old, new = target.read_bytes(), b"new " * 90_000
for fatal_line in itertools.count():
    target.write_bytes(old)
    if not os.fork():
        lines = itertools.count()
        def trace(frame, event, argument):
            if frame.f_code.co_filename == files.__file__:
                if next(lines) == fatal_line:
                    os.kill(os.getpid(), signal.SIGKILL)
                return trace
        sys.settrace(trace)
        files.write_file(target, new)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    print(status, {old: "old", new: "new"}.get(target.read_bytes(), "torn"), flush=True)
    if status == 0:
        break
"""


@posix_only
def test_a_kill_at_any_step_leaves_the_file_whole(target):
    run = subprocess.run([sys.executable, "-c", KILLER, target], capture_output=True, text=True)
    *killed, finished = run.stdout.splitlines()
    assert len(killed) > 30
    assert set(killed) == {f"{-signal.SIGKILL} old", f"{-signal.SIGKILL} new"}
    assert finished == "0 new"


@pytest.mark.parametrize("step", [(os, "fsync"), (Path, "replace"), (Path, "open")])
@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (errno.ENOSPC, "the disk is full"),
        (errno.EROFS, "the disk is read-only"),
        (errno.EACCES, "permission is denied"),
        (errno.EBUSY, "another program has locked the file"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing(target, monkeypatch, step, number, cause):
    def fail(*arguments, **keywords):
        raise OSError(number, os.strerror(number))

    with monkeypatch.context() as patch:
        patch.setattr(*step, fail)
        with pytest.raises(DocumentError) as refusal:
            write_file(target, NEW)
    assert str(refusal.value) == f"{target}: {cause}"
    assert target.read_bytes() == OLD
    assert list(target.parent.iterdir()) == [target]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(DocumentError, match=r"the folder .*gone does not exist"):
        write_file(tmp_path / "gone" / "level", NEW)


def test_a_read_only_file_is_not_replaced(target):
    target.chmod(0o444)
    with pytest.raises(DocumentError, match="read-only"):
        write_file(target, NEW)
    assert target.read_bytes() == OLD


@posix_only
def test_permissions_and_links_are_kept(target):
    target.chmod(0o640)
    link = target.with_name("link")
    link.symlink_to(target.name)
    write_file(link, NEW)
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (NEW, 0o640)


def test_no_file_of_a_set_changes_if_one_cannot_be_written(target):
    with pytest.raises(DocumentError):
        write_files({target: NEW, target.parent / "gone" / "other": NEW})
    assert target.read_bytes() == OLD


def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("한" * 80)
    write_file(path, NEW)
    assert read_file(path) == NEW


def test_a_file_past_the_limit_is_refused_unread(target):
    os.truncate(target, limits.FILE_BYTES + 1)
    with pytest.raises(DocumentError, match="the limit is 268,435,456"):
        read_file(target)


@posix_only
def test_only_regular_files_are_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(DocumentError, match="not a regular file"):
        read_file(tmp_path / "pipe")
    with pytest.raises(DocumentError, match="a folder"):
        read_file(tmp_path)


@pytest.mark.parametrize("use", [read_file, lambda path: write_file(path, b"")])
def test_a_name_that_no_file_can_have_is_explained(tmp_path, use):
    with pytest.raises(DocumentError, match="not a valid file name"):
        use(tmp_path / "a\0b")


@pytest.mark.parametrize(("refusals", "is_saved"), [(2, True), (99, False)])
def test_windows_is_given_a_moment_to_let_go_of_a_file(target, monkeypatch, refusals, is_saved):
    denied, replace, left = PermissionError(errno.EACCES, "Denied"), Path.replace, [refusals]
    denied.winerror = 5

    def replace_later(beside, target):
        left[0] -= 1
        if left[0] >= 0:
            raise denied
        return replace(beside, target)

    monkeypatch.setattr(Path, "replace", replace_later)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with nullcontext() if is_saved else pytest.raises(DocumentError, match="another program"):
        write_file(target, b"later")
    assert (target.read_bytes() == b"later") == is_saved
