"""The paragraphs of a PDF, rebuilt from where its lines stand on the page."""

import ctypes
import re
import threading
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from parliament_assets.ingest.texts.body import LIST_MARK, OPENING
from parliament_assets.ingest.texts.hyphens import mend_hyphens
from parliament_assets.ingest.texts.limits import MAX_PDF_PAGES, UnreadableDocument

PDFIUM = threading.Lock()  # the library is not thread-safe, not even across documents
# pdfium marks a hyphen at the end of a line with one of two characters, and adds no line break there.
LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
PAGE_FURNITURE = re.compile(
    r"(?:(?:\d{4}tk)?kst-?\d[\w-]*|ISSN [\d -]+|Sdu Uitgevers|['’‘]s-Gravenhage,? \d{4}"
    r"|(?:Tweede Kamer|Eerste Kamer|Staten-Generaal), vergaderjaar \d{4}.{0,80}|\s)+",
    re.IGNORECASE,
)
PAGE_NUMBER = re.compile(r"(?:pagina )?\d{1,3}(?: van \d+)?", re.IGNORECASE)
NOTE_MARK = re.compile(r"(?<=\D)\d{1,2}\b")
NEW_CLAUSE = re.compile(r"\w+ende dat |van mening dat |verzoekt |en gaat over tot ")
MARGIN = 0.12  # of a page's height, at its top and foot
SMALL_PRINT = 0.9  # of the body's type size


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float


def pdf_paragraphs(data: bytes) -> list[str]:
    with PDFIUM:
        try:
            with pypdfium2.PdfDocument(data) as document:
                pages = range(min(len(document), MAX_PDF_PAGES))
                lines = [line for number in pages for line in _read_lines(document[number], number)]
        except pypdfium2.PdfiumError:
            raise UnreadableDocument("a broken or locked PDF file") from None
    return mend_hyphens(_join(_without_footnotes(lines))) if lines else []


def _read_lines(page: Any, number: int) -> list[Line]:
    characters = page.get_textpage()
    _, foot, _, top = page.get_bbox()
    lines: list[Line] = []
    for match in LINE.finditer(characters.get_text_range()):
        text = re.sub("[\x02\ufffe\xad]$", "-", match[0].rstrip())
        left, _, baseline, size = _place(characters, match.start())
        right = _place(characters, match.start() + len(text) - 1)[1]
        in_margin = min(baseline - foot, top - baseline) < MARGIN * (top - foot)
        if PAGE_FURNITURE.fullmatch(text) or (in_margin and PAGE_NUMBER.fullmatch(text)):
            continue
        for mark in reversed(list(NOTE_MARK.finditer(text))):
            if 0.2 * size < _place(characters, match.start() + mark.start())[2] - baseline < size:
                text = text[: mark.start()] + text[mark.end() :]
        last = lines[-1] if lines else None
        # A subscript or a note mark can make pdfium cut one printed line in pieces.
        if last and abs(baseline - last.baseline) < 0.6 * last.size and left > last.left:
            is_note_mark = text.isdigit() and baseline - last.baseline > 0.2 * last.size
            space = " " if left - last.right > 0.15 * last.size else ""
            text = last.text if is_note_mark else last.text + space + text
            lines[-1] = last._replace(text=text, right=right)
        else:
            lines.append(Line(text, number, left, right, baseline, size))
    return lines


def _place(characters: Any, offset: int) -> tuple[float, float, float, float]:
    """Left, right, baseline and type size of the character at an offset in the page's text."""
    index = raw.FPDFText_GetCharIndexFromTextIndex(characters, offset)
    x, baseline, box, scale = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(characters, index, x, baseline)
    raw.FPDFText_GetLooseCharBox(characters, index, box)
    raw.FPDFText_GetMatrix(characters, index, scale)
    return x.value, box.right, baseline.value, abs(raw.FPDFText_GetFontSize(characters, index) * scale.d)


def _without_footnotes(lines: list[Line]) -> list[Line]:
    """Footnotes are the small print under the last line of a page's body."""
    opening = next((line for line in lines if OPENING.match(line.text)), None)
    smallest = SMALL_PRINT * (opening.size if opening else median(line.size for line in lines))
    foot: dict[int, float] = {}
    for line in lines:
        if line.size >= smallest:
            foot[line.page] = min(line.baseline, foot.get(line.page, line.baseline))
    return [line for line in lines if line.baseline >= foot.get(line.page, line.baseline)]


def _join(lines: list[Line]) -> list[str]:
    """Paragraphs, with a newline where a printed line ended."""
    steps = sorted(a.baseline - b.baseline for a, b in pairwise(lines) if a.page == b.page and a.baseline > b.baseline)
    pitch = min(steps[len(steps) // 10], 1.6 * median(line.size for line in lines)) if steps else 0
    margin = max(line.right for line in lines)
    paragraphs = [lines[0].text]
    for above, line in pairwise(lines):
        if _starts_paragraph(above, line, pitch, margin):
            paragraphs.append(line.text)
        else:
            paragraphs[-1] += "\n" + line.text
    return paragraphs


def _starts_paragraph(above: Line, line: Line, pitch: float, margin: float) -> bool:
    is_same_page = above.page == line.page
    if OPENING.match(line.text) or (is_same_page and above.baseline - line.baseline > 1.3 * pitch):
        return True
    if above.text.endswith("-"):
        return False
    room = (margin - above.right) / max(line.right - line.left, 1) * len(line.text)  # in characters
    next_word = len(line.text.split()[0])
    if above.text.endswith((";", ",")) and NEW_CLAUSE.match(line.text):
        return True
    if not above.text.endswith((".", ";", ":")):
        return room > next_word + 20
    is_indented = is_same_page and line.left - above.left > 0.5 * line.size and not LIST_MARK.match(above.text)
    return bool(room > next_word + 6 or is_indented or LIST_MARK.match(line.text))
