"""The text of a web page, with its boards as a browser shows them."""

import re
from contextlib import suppress
from html.parser import HTMLParser

from workbench.core import DocumentError
from workbench.sokoban.formats import loose_text
from workbench.sokoban.formats.encoding import decode, known_codec

_START = re.compile(
    rb"\W*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?"
    rb"<(?:(?:!doctype\s+)?html|head|meta|body|div|table|pre|p|h[1-6])[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_CHARSET = re.compile(rb"""<meta[^>]{0,200}charset\s*=\s*["']?([\w.-]+)""", re.IGNORECASE)
_CODECS = {
    "utf-8": "utf-16 unicode",
    "cp1252": "windows-1252 iso-8859-1 latin1 us-ascii",
    "gb18030": "gb2312 gbk gb18030 x-gbk",
    "cp932": "shift_jis shift-jis x-sjis windows-31j",
    "cp949": "euc-kr ks_c_5601-1987",
}
"""Browsers read these names as another, wider encoding, and pages rely on that."""
_OUR_EXPORT = b'<meta name="generator" content="Level Workbench">'
_UNSEEN = {"script", "style", "title", "template", "select"}
_VERBATIM = {"pre", "textarea", "xmp"}
_PARAGRAPHS = {
    "p",
    "table",
    "blockquote",
    "hr",
    "ul",
    "ol",
    *_VERBATIM,
    *(f"h{n}" for n in "123456"),
}
_LINES = {"div", "li", "tr", "td", "dt", "dd", "section", "article", "figure", "figcaption"}


def is_page(data: bytes) -> bool:
    return _START.match(data[:2048]) is not None


def is_our_export(data: bytes) -> bool:
    return _OUR_EXPORT in data[:2048]


def page_text(data: bytes, encoding: str | None) -> tuple[str, bool]:
    """The text of a web page, and whether its encoding had to be guessed."""
    source, provenance = decode(data, encoding or _declared(data))
    reader = _Reader(indents_with_spaces="&nbsp;" not in source and "\xa0" not in source)
    # To a browser `<![` starts a comment, but Python's parser may fail on it.
    reader.feed(re.sub(r"\r\n?", "\n", source).replace("<![", "<! ["))
    reader.close()
    return loose_text.mended("".join(reader.parts).strip("\n")), provenance.is_guess


def _declared(data: bytes) -> str | None:
    """The encoding that a page declares. None if its name is unknown, as in a browser."""
    found = _CHARSET.search(data[:4096])
    name = found[1].decode().lower() if found else ""
    with suppress(DocumentError):
        return known_codec(next((x for x, names in _CODECS.items() if name in names.split()), name))
    return None


class _Reader(HTMLParser):
    """Gathers a page's text. Line ends are kept outside `pre` too, as a style sheet may ask."""

    def __init__(self, *, indents_with_spaces: bool) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._indents_with_spaces = indents_with_spaces
        self._open = {"unseen": 0, "verbatim": 0}
        self._breaks = 0
        """Line ends that the tags since the last text call for."""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "br":
            self._breaks += 1
        self._pass(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._pass(tag, -1)

    def handle_data(self, data: str) -> None:
        if self._open["unseen"]:
            return
        if self._breaks:
            # The source's own layout after a tag is not part of the text.
            is_layout = not (self._open["verbatim"] or self._indents_with_spaces)
            data = data.lstrip(" \t\n") if is_layout else re.sub(r"\A[ \t]*\n", "", data)
            if not data.strip(" \t\n") and not self._open["verbatim"] and "\n" in data:
                return
        if data:
            ended = bool(self.parts) and self.parts[-1].endswith("\n")
            self.parts += ["\n" * (self._breaks - ended), data]
            self._breaks = 0

    def _pass(self, tag: str, step: int) -> None:
        if tag == "code" and not (self._breaks or self._open["verbatim"]):
            self.parts.append("[code]")  # It may be all that parts a board from a sentence.
        for name, tags in (("unseen", _UNSEEN), ("verbatim", _VERBATIM)):
            if tag in tags:
                self._open[name] = max(0, self._open[name] + step)
        self._breaks = max(self._breaks, 2 if tag in _PARAGRAPHS else int(tag in _LINES))
