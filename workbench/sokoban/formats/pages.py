"""The text of a web page, with its boards as a browser shows them."""

import re
from html.parser import HTMLParser

from workbench.sokoban.formats.encoding import decode, known_codec

_START = re.compile(
    rb"\W*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype\s+)?html\b", re.I | re.S
)
_CHARSET = re.compile(rb"""<meta[^>]{0,200}charset\s*=\s*["']?([\w.-]+)""", re.IGNORECASE)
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


def page_text(data: bytes, encoding: str | None) -> tuple[str, bool]:
    """And whether its encoding had to be guessed."""
    declared = _CHARSET.search(data[:4096])
    source, provenance = decode(data, encoding or (declared and known_codec(declared[1].decode())))
    reader = _Reader(indents_with_spaces="&nbsp;" not in source and "\xa0" not in source)
    reader.feed(re.sub(r"\r\n?", "\n", source))
    reader.close()
    return "".join(reader.parts).strip("\n") + "\n", provenance.is_guess


class _Reader(HTMLParser):
    """Line ends are kept outside `pre` too, since a style sheet may ask for that."""

    def __init__(self, *, indents_with_spaces: bool) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._indents_with_spaces = indents_with_spaces
        self._open = {"unseen": 0, "verbatim": 0}
        self._breaks = 0
        """Line ends that the tags since the last text call for."""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._breaks += tag == "br"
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
        for name, tags in (("unseen", _UNSEEN), ("verbatim", _VERBATIM)):
            if tag in tags:
                self._open[name] = max(0, self._open[name] + step)
        self._breaks = max(self._breaks, 2 if tag in _PARAGRAPHS else int(tag in _LINES))
