"""What is drawn on each page of a PDF: glyphs, rules and other shapes. Heights grow upward."""

import io
import logging
import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTItem
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value

from grader import limits
from grader.errors import UnreadableError
from grader.intake import refusals

# pdfminer logs every oddity of a file, which Python would otherwise print.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())

MATH_FONT = re.compile(r"KaTeX|Math|MJX|CM(?:MI|SY|EX)")
CODE_FONT = re.compile(r"Mono|Courier|Consol|Menlo|Monaco|Code|CMTT")
BOLD_FONT = re.compile(r"Bold|Black|CMBX", re.IGNORECASE)
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    face: str
    """`math`, `code`, `bold` or `plain`; `tex` for a part of a formula that is already written as LaTeX."""

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Shape(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
    corners: int

    @property
    def is_rule(self) -> bool:
        return self.top - self.bottom < 1.6 and self.right - self.left > 2


@dataclass
class Page:
    height: float
    glyphs: list[Glyph] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    has_pictures: bool = False


def read_pages(data: bytes) -> list[Page]:
    _check_unpacked_size(data)
    resources = PDFResourceManager()
    device = _Device(resources)
    pages: list[Page] = []
    try:
        sources = list(PDFPage.get_pages(io.BytesIO(data), maxpages=limits.PDF_PAGES + 1))
        if len(sources) > limits.PDF_PAGES:
            raise UnreadableError(f"The PDF has more pages than the limit of {limits.PDF_PAGES}. {refusals.ADVICE}")
        for source in sources:
            _Interpreter(resources, device).process_page(source)
            pages.append(Page(device.get_result().height))
            _collect(device.get_result(), pages[-1])
    except UnreadableError:
        raise
    except PDFEncryptionError:
        raise UnreadableError(f"The PDF is locked with a password. {refusals.ADVICE}") from None
    except Exception:  # pdfminer lets errors of every built-in kind escape from a damaged file.
        raise UnreadableError(f"The PDF is corrupt or cut short. {refusals.ADVICE}") from None
    return pages


def _check_unpacked_size(data: bytes) -> None:
    """pdfminer unpacks a stream whole, however large it turns out. It never unpacks the pictures."""
    unpacked = 0
    for stream in re.finditer(rb"stream\r?\n(?=[\x08-\x78])", data):
        if re.search(rb"/Subtype\s*/Image", data[max(0, stream.start() - 400) : stream.start()].rpartition(b" obj")[2]):
            continue
        unpacker, start = zlib.decompressobj(), stream.end()
        try:
            while not unpacker.eof and start < len(data):
                unpacked += len(unpacker.decompress(data[start : start + 4096]))
                start += 4096
                refusals.check_size(unpacked, limits.FILE_BYTES, "The unpacked PDF")
        except zlib.error:
            continue


class _Device(PDFPageAggregator):
    drawing_bytes = 0
    glyphs = 0

    def render_char(self, matrix: Any, font: PDFFont, fontsize: float, *arguments: Any) -> float:
        self.glyphs += 1
        if self.glyphs > limits.PDF_GLYPHS:
            raise UnreadableError(
                f"The PDF has more characters than the limit of {limits.PDF_GLYPHS:,}. {refusals.ADVICE}"
            )
        return super().render_char(matrix, font, fontsize, *arguments)

    def handle_undefined_char(self, font: PDFFont, cid: int) -> str:
        return "\ufffd"


class _Interpreter(PDFPageInterpreter):
    device: _Device

    def execute(self, streams: Sequence[object]) -> None:
        # Counted at each use, since one drawing can call another many times over.
        self.device.drawing_bytes += 100 + sum(len(stream_value(stream).get_data()) for stream in streams)
        refusals.check_size(self.device.drawing_bytes, limits.PDF_DRAWING_BYTES, "What the PDF draws")
        super().execute(streams)


def _collect(item: LTItem, page: Page) -> None:
    if isinstance(item, LTChar):
        if item.upright and item.get_text().strip("\u200b\x00") and 1 < item.size < 1000 and abs(item.x1) < 1e5:
            text = item.get_text().translate(LIGATURES)
            page.glyphs.append(Glyph(text, item.x0, item.x1, item.matrix[5], item.size, _face(str(item.fontname))))
    elif isinstance(item, LTCurve):
        page.shapes.append(Shape(*item.bbox, len(item.pts)))
    elif isinstance(item, LTImage):
        page.has_pictures = True
    elif isinstance(item, LTContainer):
        for child in item:
            _collect(child, page)


def _face(font: str) -> str:
    faces = (("math", MATH_FONT), ("code", CODE_FONT), ("bold", BOLD_FONT))
    return next((face for face, pattern in faces if pattern.search(font)), "plain")
