"""PDF files. A PDF stores glyphs at places, in no useful order, so the text is rebuilt from geometry alone."""

from grader.errors import UnreadableError
from grader.intake import refusals
from grader.intake.pdf.glyphs import read_pages
from grader.intake.pdf.layout import as_markdown
from grader.intake.pdf.lines import lines_of
from grader.transcript import Loss

ILLEGIBLE = "\ufffd"


def read_pdf(data: bytes) -> tuple[str, set[Loss]]:
    pages = read_pages(data)
    lines = [lines_of(page) for page in pages]
    text = as_markdown(list(zip(pages, lines, strict=True)))
    if any(page.has_pictures for page in pages) and not refusals.has_figures(text):
        raise refusals.pictures_only("PDF")
    if not text.strip() or text.count(ILLEGIBLE) > len(text) // 10:
        raise UnreadableError(f"The PDF holds no text that can be read; it may be a scan. {refusals.ADVICE}")
    lost = ILLEGIBLE in text or any(line.is_stray for page in lines for line in page)
    return text, {"formulas"} if lost else set()
