"""Decoding into text that gives the same bytes back, for files that never declare an encoding."""

import codecs
import re

from workbench.core import DocumentError, Text
from workbench.sokoban.model import Provenance

ENCODINGS = {
    "utf-8": Text("Unicode (UTF-8)"),
    "cp1252": Text("Western European (Windows-1252)"),
    "cp1250": Text("Central European (Windows-1250)"),
    "cp1251": Text("Cyrillic (Windows-1251)"),
    "koi8-r": Text("Cyrillic (KOI8-R)"),
    "gbk": Text("Simplified Chinese (GBK)"),
    "big5": Text("Traditional Chinese (Big5)"),
    "cp932": Text("Japanese (Shift-JIS)"),
    "cp949": Text("Korean (Windows-949)"),
}
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_DAMAGE = re.compile("[\ud800-\udfff]")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")
_WIDE = ("utf-16-le", "utf-16-be")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, Provenance]:
    """Read bytes as text. Damaged bytes become lone surrogates, which `encode` turns back."""
    mark = next((each for each in _MARKS if data.startswith(each)), b"")
    body = data[len(mark) :]
    known = _MARKS.get(mark) or (known_codec(encoding) if encoding else None)
    known = known or ("utf-8" if is_utf8(body) else None)
    chosen = known or _guess(body)
    try:
        text = body.decode(chosen, _errors(chosen))
        is_faithful = text.encode(chosen, _errors(chosen)) == body
    except (UnicodeError, LookupError):
        is_faithful = False
    if not is_faithful:
        if known:
            raise DocumentError(Text("the file is not valid {encoding} text", encoding=chosen))
        chosen = "cp1252"
        text = body.decode(chosen, _errors(chosen))
    newline = re.search(r"\r\n|\r(?!\r\n)|\n", text)
    is_guess = not known and chosen not in _WIDE
    words = frozenset(_BEYOND_ASCII.findall(text) if is_guess else ())
    return text, Provenance(
        chosen, is_guess, mark, newline[0] if newline else "\n", guessed_words=words
    )


def encode(text: str, provenance: Provenance) -> tuple[bytes, tuple[Text, ...]]:
    """Write text in the file's own encoding if that is safe, or else in UTF-8 with a warning."""
    if provenance.is_guess and provenance.encoding != "utf-8":
        words = _BEYOND_ASCII.findall(text)
        if new := next((each for each in words if each not in provenance.guessed_words), None):
            warning = Text(
                "{encoding} was only a guess, so “{text}” is not saved in it: the file moves to"
                " UTF-8. If its older text looks wrong, choose the right encoding first.",
                encoding=provenance.encoding,
                text=legible(new[:20]),
            )
            return legible(text).encode(), (warning,)
    try:
        return provenance.mark + text.encode(provenance.encoding, _errors(provenance.encoding)), ()
    except UnicodeEncodeError as error:
        warning = Text(
            "{encoding} cannot hold “{character}”, so the file must move to UTF-8.",
            encoding=provenance.encoding,
            character=legible(text[error.start]),
        )
        return legible(text).encode(), (warning,)


def known_codec(name: str) -> str:
    """Python's name for an encoding."""
    try:
        return codecs.lookup(name).name.replace("iso8859", "iso-8859")
    except (LookupError, ValueError):
        raise DocumentError(Text("the encoding {name} is unknown", name=name)) from None


def legible(text: str) -> str:
    """Replace damaged bytes with the replacement character."""
    return text if text.isascii() else _DAMAGE.sub("\N{REPLACEMENT CHARACTER}", text)


def _errors(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def is_utf8(data: bytes) -> bool:
    """Whether bytes are UTF-8. ASCII in UTF-16, with every other byte a zero, is not."""
    return data.decode(errors="ignore").encode() == data and data.count(0) * 4 <= len(data)


def _guess(data: bytes) -> str:
    as_utf8 = data.decode(errors="replace")
    damaged = as_utf8.count("\N{REPLACEMENT CHARACTER}")
    if damaged and len("".join(_BEYOND_ASCII.findall(as_utf8))) >= 3 * damaged - 1:
        return "utf-8"  # With a damaged byte, which rules it out for chardet.
    import chardet  # Seldom needed.

    found = chardet.detect(data, max_bytes=len(data), include_encodings=[*ENCODINGS, *_WIDE])
    return known_codec(found["encoding"] or "cp1252").replace("gb18030", "gbk")
