"""The seal in each file of a map that we export: a digest of the rest of that file.

It tells an untouched export from one that was edited, on any machine. Tiled and LDtk pass it over,
and drop it when they save.
"""

import re
import struct
import zlib

from workbench.io.files import digest

_NAME = b"workbench_seal"
_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_HEADER_END = 33
_FURTHEST_SEAL = 256
_DIGITS = 32
_SEAL = re.compile(_NAME + rb"\W+([0-9a-f]{%d})" % _DIGITS)


def sealed(data: bytes) -> bytes:
    """The XML, JSON or PNG with its seal. Anything else is returned as it is."""
    place, seal = _seal(data, digest(data)[:_DIGITS].encode())
    return data[:place] + seal + data[place:]


def is_untouched(data: bytes) -> bool:
    """Whether this is what `sealed` gave, apart from line ends, which Git may have changed."""
    if _NAME not in data[:_FURTHEST_SEAL]:
        return False
    if not data.startswith(_PNG):
        data = data.replace(b"\r\n", b"\n")
    found = _SEAL.search(data)
    if found is None:
        return False
    place, seal = _seal(data, found[1])
    return sealed(data[:place] + data[place + len(seal) :]) == data and bool(seal)


def _seal(data: bytes, code: bytes) -> tuple[int, bytes]:
    """Where the seal goes, and its bytes."""
    if data.startswith(_PNG):
        chunk = b"tEXt" + _NAME + b"\0" + code
        length, check = struct.pack(">I", len(chunk) - 4), struct.pack(">I", zlib.crc32(chunk))
        return _PNG_HEADER_END, length + chunk + check
    if data.startswith(b"<?xml"):
        return data.find(b">") + 1, b"\n<!-- %s %s -->" % (_NAME, code)
    if data.startswith(b"{"):
        return 1, b'\n "%s": "%s",' % (_NAME, code)
    return 0, b""
