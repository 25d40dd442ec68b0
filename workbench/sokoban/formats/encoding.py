"""From bytes to text that gives the same bytes back, in files that never declare an encoding."""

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
_SAMPLE_BYTES = 2**15
# Western text has its accents one or two at a time, inside words of ASCII letters.
_NOT_WESTERN = re.compile(
    rb"[\x80-\xff]{3}|[\x81-\x83].[\x81-\x83]|(?<![A-Za-z])[\xb0-\xff]{2}(?![A-Za-z])"
)
# Where each double-byte standard keeps its punctuation and its everyday characters. Korean's
# range lies inside GBK's, so text that fits both is far likelier Korean, and that comes first.
_EVERYDAY = {
    "cp932": re.compile(rb"[\x81-\x83\x88-\x98].", re.DOTALL),
    "cp949": re.compile(rb"[\xa1-\xa3\xb0-\xc8][\xa1-\xfe]"),
    "gbk": re.compile(rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]"),
    "big5": re.compile(rb"[\xa1\xa4-\xc6].", re.DOTALL),
}


def decode(data: bytes, encoding: str | None = None) -> tuple[str, Provenance]:
    """Damaged bytes become lone surrogates, which `encode` turns back."""
    mark = next((each for each in _MARKS if data.startswith(each)), b"")
    body = data[len(mark) :]
    known = _MARKS.get(mark) or encoding or _evident(body)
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
    newline = re.search(r"\r\n?|\n", text)
    return text, Provenance(chosen, not known, mark, newline[0] if newline else "\n")


def encode(text: str, provenance: Provenance) -> tuple[bytes, tuple[Text, ...]]:
    """In the file's own encoding if that can hold the text, else in UTF-8 with a warning."""
    try:
        return provenance.mark + text.encode(provenance.encoding, _errors(provenance.encoding)), ()
    except UnicodeEncodeError as error:
        warning = Text(
            "{encoding} cannot hold “{character}”, so the file must move to UTF-8.",
            encoding=provenance.encoding,
            character=legible(text[error.start]),
        )
        return legible(text).encode(), (warning,)


def legible(text: str) -> str:
    """With damaged bytes shown as the replacement character."""
    return text if text.isascii() else _DAMAGE.sub("\N{REPLACEMENT CHARACTER}", text)


def _errors(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def _evident(data: bytes) -> str | None:
    start = data[:256]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > 0.9 * len(high_bytes) and start.count(0) < 0.6 * len(start):
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8"


def _guess(data: bytes) -> str:
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    words = sample.replace(b"\xa0", b" ")
    is_western = len(_NOT_WESTERN.findall(words)) * 20 <= sum(byte > 127 for byte in words)
    shares = {each: 0 if is_western else _everyday_share(sample, each) for each in _EVERYDAY}
    eastern = max(shares, key=shares.__getitem__)
    if shares[eastern] == 1:  # A few such characters can pass for damaged UTF-8.
        return eastern
    as_utf8 = sample.decode(errors="replace")
    damaged = as_utf8.count("\N{REPLACEMENT CHARACTER}")
    if sum(not character.isascii() for character in as_utf8) >= 2 * damaged:
        return "utf-8"
    if is_western:
        return "cp1252"
    if shares[eastern] >= 0.8:
        return eastern
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    whole_lines = sample.rpartition(b"\n")[0] if len(sample) == _SAMPLE_BYTES else sample
    best = from_bytes(whole_lines or sample, cp_isolation=list(ENCODINGS)).best()
    return codecs.lookup(best.encoding).name if best else "cp1252"


def _everyday_share(sample: bytes, encoding: str) -> float:
    """Of the characters beyond ASCII. Unlike statistics of a language, this suits a lone title."""
    wide = [each for each in sample.decode(encoding, "replace") if not each.isascii()]
    is_everyday = _EVERYDAY[encoding].fullmatch
    common = sum(bool(is_everyday(each.encode(encoding, "ignore"))) for each in wide)
    return common / max(len(wide), 1)
