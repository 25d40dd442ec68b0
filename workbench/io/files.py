"""Reading and writing whole files. All that the program stores goes through `write_files`."""

import errno
import hashlib
import os
import secrets
import stat
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from workbench.core import limits
from workbench.core.errors import DocumentError, naming
from workbench.core.text import Text, verbatim

FileStamp = tuple[int, int, int]
_LOCKED = Text("another program has locked the file")
_CAUSES = {
    errno.ENOSPC: Text("the disk is full"),
    errno.EDQUOT: Text("the disk quota is used up"),
    errno.EROFS: Text("the disk is read-only"),
    errno.EACCES: Text("permission is denied"),
    errno.EPERM: Text("permission is denied"),
    errno.EBUSY: _LOCKED,
    errno.ETXTBSY: _LOCKED,
}
_WINDOWS_LOCK_ERRORS = (32, 33)
_WINDOWS_PASSING_ERRORS = (5, *_WINDOWS_LOCK_ERRORS)
"""A file that is open elsewhere may also give 5, access denied."""
_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def read_file(path: Path) -> bytes:
    with _explaining(path):
        status = path.stat()
        _require_regular(status)
        limits.require_within(status.st_size, limits.FILE_BYTES, Text("the file's size in bytes"))
        return path.read_bytes()


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write files so that, whatever fails, each holds its whole old content or its whole new.

    All are written beside their targets and synced before the first is replaced. Permissions
    are kept, and a symbolic link stays a link to the file that it names.
    """
    staged: list[tuple[Path, Path, Path]] = []
    try:
        for path, data in contents.items():
            with _explaining(path):
                beside, target = _places_for(path)
                staged.append((path, beside, target))
                _stage(beside, target, data)
        for path, beside, target in staged:
            with _explaining(path):
                _replace(beside, target)
            _sync_folder(target.parent)
    finally:
        for _, beside, _ in staged:
            with suppress(OSError):
                beside.unlink()


def remove_file(path: Path) -> None:
    with _explaining(path):
        path.unlink(missing_ok=True)


def require_writable(path: Path) -> None:
    """Raise now what `write_file` would raise after long work, as far as that can be known."""
    with _explaining(path):
        beside, target = _places_for(path)
        _stage(beside, target, b"")
        beside.unlink()


def write_own_file(path: Path, data: bytes) -> None:
    """Write into one of the program's own folders, which is made if it is missing."""
    with _explaining(path):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    write_file(path, data)


def digest(data: bytes) -> str:
    """A hash that tells one content from another, where times and sizes can mislead."""
    return hashlib.sha256(data).hexdigest()


def exists(path: Path) -> bool:
    """Whether a file is there. Unlike `Path.exists`, it does not raise for a name that is bad."""
    return os.path.exists(path)  # noqa: PTH110


def stamp_of(path: Path | str) -> FileStamp | None:
    """Return what differs once a file has been written again, or None if there is no such file."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except ValueError:  # A null character.
        return False
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)


def _places_for(path: Path) -> tuple[Path, Path]:
    """Where new content is staged, and the real file that it then replaces."""
    target = Path(os.path.realpath(path))
    return target.parent / f".{target.name[:40]}.{secrets.token_hex(4)}.tmp", target


def _stage(beside: Path, target: Path, data: bytes) -> None:
    try:
        old = target.stat()
    except FileNotFoundError:
        old = None
    if old is not None:
        _require_regular(old)
        # Replacing needs only the folder's permission, so the file's own is checked here.
        if not old.st_mode & 0o222 or not os.access(target, os.W_OK):
            raise DocumentError(Text("the file is read-only"))
    with beside.open("xb") as stream:
        if old is not None:
            _copy_permissions(old, beside)
        stream.write(data)
        stream.flush()
        _sync(stream.fileno())


def _replace(beside: Path, target: Path) -> None:
    """Swap a file in, retrying: Windows refuses while a virus scanner, say, has it open."""
    for pause in (*_RETRY_SECONDS, None):
        try:
            beside.replace(target)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _WINDOWS_PASSING_ERRORS:
                raise
            if pause is None:
                raise DocumentError(_LOCKED) from error
            time.sleep(pause)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some file systems lack this call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    # Some file systems have neither owners nor modes, and only root may give a file away.
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and the file is whole either way.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _require_regular(status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise DocumentError(Text("this is a folder, not a file"))
    if not stat.S_ISREG(status.st_mode):
        raise DocumentError(Text("this is not a regular file"))


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    with naming(path):
        try:
            if "\0" in str(path):  # Windows would cut the name short there, or raise later.
                raise ValueError(path)
            yield
        except OSError as error:
            raise DocumentError(_cause(error, path)) from error
        except DocumentError:
            raise
        except ValueError as error:
            raise DocumentError(Text("this is not a valid file name")) from error


def _cause(error: OSError, path: Path) -> Text:
    if getattr(error, "winerror", None) in _WINDOWS_LOCK_ERRORS:
        return _LOCKED
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        if path.parent.is_dir():
            return Text("there is no such file")
        return Text("the folder {folder} does not exist", folder=path.parent)
    return _CAUSES.get(error.errno or 0) or verbatim(error.strerror or error)
