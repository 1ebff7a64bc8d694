"""PDF files. A PDF stores glyphs at places, in no useful order, so the text is rebuilt from geometry alone."""

from grader.errors import UnreadableError
from grader.intake import refusals
from grader.intake.pdf.glyphs import read_pages
from grader.intake.pdf.layout import as_markdown, as_one_page
from grader.transcript import Loss

ILLEGIBLE = "\ufffd"


def read_pdf(data: bytes) -> tuple[str, set[Loss]]:
    pages = read_pages(data)
    lines, shapes = as_one_page(pages)
    text = as_markdown(lines, shapes)
    if any(page.has_pictures for page in pages) and not refusals.has_figures(text):
        raise refusals.pictures_only("PDF")
    if not text.strip() or text.count(ILLEGIBLE) > len(text) // 10:
        raise UnreadableError(f"The PDF holds no text that can be read; it may be a scan. {refusals.ADVICE}")
    # Outside a formula, a glyph that stands for no character is an emoji.
    illegible = any(glyph.text == ILLEGIBLE and glyph.face == "math" for page in pages for glyph in page.glyphs)
    lost = illegible or any(line.is_stray for line in lines)
    return text.replace(ILLEGIBLE, ""), {"formulas"} if lost else set()
