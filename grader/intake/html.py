"""Saved pages, clipboard HTML and Canvas text entries, as Markdown."""

import email
import email.policy
import re
from itertools import islice

from lxml import etree
from lxml.etree import _Element as Element

from grader import limits
from grader.errors import UnreadableError
from grader.intake import refusals, tex
from grader.intake.markdown import fenced, formula, pipe_table
from grader.intake.mathml import classes_of, from_katex_spans, from_mathml, text_of
from grader.transcript import Message

INVISIBLE = {"head", "script", "style", "template", "noscript", "svg", "nav", "button", "textarea", "select", "iframe"}
PARAGRAPHS = {"p", "ul", "ol", "dl", "details", "section", "article", "header", "footer", "main", "figure"}
LINES = {"div", "dt", "dd", "summary", "figcaption", "aside"}
WRAPPERS = {"strong": "**", "b": "**", "em": "*", "i": "*", "del": "~~", "s": "~~"}
HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
SPEAKERS = {
    "user-message": "user",
    "font-user-message": "user",
    "user-query": "user",
    "font-claude-response": "assistant",
    "font-claude-message": "assistant",
    "model-response": "assistant",
}
"""The test ids, classes and tags with which chat pages mark a turn."""
LONGEST_NUMBERED_LIST = 30
MOST_COLUMNS = 20
# Stand-ins that outlast the collapsing of white space.
LINE, PARAGRAPH, KEPT_SPACE, KEPT_BREAK = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
BREAKS = re.compile(f"[{LINE}{PARAGRAPH}][ {LINE}{PARAGRAPH}]*")


def read_html(source: str) -> str | list[Message]:
    """The turns, if the page marks them; otherwise its text."""
    root = _parse(source)
    turns = [Message(role=role, content=_markdown(element)) for role, element in _turns(root)]
    text = turns if any(turn.role == "assistant" for turn in turns) else _markdown(root)
    if isinstance(text, str) and root.find(".//img") is not None and not refusals.has_figures(text):
        raise refusals.pictures_only("page")
    if not text:
        raise UnreadableError(f"The page is empty, or was saved without its conversation. {refusals.ADVICE}")
    return text


def page_of_web_archive(data: bytes) -> bytes:
    """The page in a browser's "single file" (.mhtml)."""
    for part in email.message_from_bytes(data, policy=email.policy.compat32).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return page
    raise UnreadableError(f"The web archive holds no page. {refusals.ADVICE}")


def _parse(source: str) -> Element:
    refusals.check_size(len(source), limits.MARKUP_BYTES, "The page")
    if source.count("<") > limits.MARKUP_TAGS:
        raise UnreadableError(f"The page has more than {limits.MARKUP_TAGS:,} tags. {refusals.ADVICE}")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(source.encode(errors="replace"), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise UnreadableError(f"The page is nested too deeply. {refusals.ADVICE}")
    return etree.Element("html") if root is None else root


def _turns(element: Element) -> list[tuple[str, Element]]:
    marks = [element.tag, element.get("data-testid", ""), *classes_of(element)]
    role = element.get("data-message-author-role") or next((SPEAKERS[mark] for mark in marks if mark in SPEAKERS), None)
    return [(role, element)] if role else [turn for child in element for turn in _turns(child)]


def _markdown(element: Element) -> str:
    return _laid_out(_inside(element)).replace(KEPT_SPACE, " ").replace(KEPT_BREAK, "\n")


def _laid_out(text: str) -> str:
    text = BREAKS.sub(lambda breaks: "\n\n" if PARAGRAPH in breaks[0] else "\n", re.sub("  +", " ", text))
    return re.sub(f" ?([\n{KEPT_BREAK}]) ?", r"\1", text).strip()


def _kept(text: str) -> str:
    return text.replace(" ", KEPT_SPACE).replace("\n", KEPT_BREAK)


def _inside(element: Element) -> str:
    parts = [_flowed(element.text, element)]
    for child in element:
        parts += [_convert(child), _flowed(child.tail, element)]
    return "".join(parts)


def _flowed(text: str | None, parent: Element) -> str:
    if not text:
        return ""
    if "pre-wrap" in parent.get("class", "") + parent.get("style", ""):
        return _kept(text)
    return re.sub(r"[ \t\n\f]+", " ", text).replace("\xa0", KEPT_SPACE)


def _convert(element: Element) -> str:
    tag = element.tag
    if (math := _math(element)) is not None:
        return math
    if _is_hidden(element):
        return ""
    if tag == "pre":
        code = element.find(".//code")
        return _block(fenced(_verbatim(element if code is None else code)))
    if tag == "table" and element.find(".//table") is None and len(element.findall(".//tr")) > 1:
        return _block(pipe_table([_cells(row) for row in element.iter("tr")]))
    if tag in ("br", "hr"):
        return KEPT_BREAK if tag == "br" else _block("---")
    inside = _inside(element)
    if tag == "a" and element.get("href", "").startswith("http") and "/share/" in element.get("href", ""):
        return f"{inside} {element.get('href')}"
    return _marked_up(element, inside) if inside.strip(f" {LINE}{PARAGRAPH}") else inside


def _marked_up(element: Element, inside: str) -> str:
    tag, style = element.tag, element.get("style", "").replace(" ", "")
    if tag == "sup" or "vertical-align:super" in style:
        return tex.scripts(above=inside)
    if tag == "sub" or "vertical-align:sub" in style:
        return tex.scripts(below=inside)
    if tag == "code":
        return f"`{inside}`"
    if tag in WRAPPERS and not BREAKS.search(inside):
        return inside.replace(inside.strip(), f"{WRAPPERS[tag]}{inside.strip()}{WRAPPERS[tag]}", 1)
    if tag in HEADINGS:
        return _block(f"{HEADINGS[tag]} {_laid_out(inside)}")
    if tag == "blockquote":
        return _block("> " + re.sub(f"[\n{KEPT_BREAK}]", "\n> ", _laid_out(inside)))
    if tag == "li":
        return LINE + _kept(_list_item(element, _laid_out(inside))) + LINE
    if tag in PARAGRAPHS:
        return PARAGRAPH + inside + PARAGRAPH
    return LINE + inside + LINE if tag in LINES or tag in ("tr", "td") else inside


def _block(text: str) -> str:
    return PARAGRAPH + _kept(text) + PARAGRAPH


def _list_item(item: Element, text: str) -> str:
    parent, marker = item.getparent(), "- "
    if parent is not None and parent.tag == "ol":
        start = parent.get("start", "1")[:4]
        earlier = len(list(islice(item.itersiblings(preceding=True), LONGEST_NUMBERED_LIST)))
        marker = f"{earlier + (int(start) if start.isdecimal() else 1)}. "
    return marker + re.sub(f"[\n{KEPT_BREAK}]", "\n" + " " * len(marker), text)


def _cells(row: Element) -> list[str]:
    cells = []
    for cell in row.iterchildren("td", "th"):
        span = cell.get("colspan", "1")[:3]
        cells += [_markdown(cell)] + [""] * (min(int(span), MOST_COLUMNS) - 1 if span.isdecimal() else 0)
    return cells


def _verbatim(element: Element) -> str:
    inside = (element.text or "") + "".join(_verbatim(child) + (child.tail or "") for child in element)
    return inside + "\n" if element.tag in ("br", "div") else inside


def _is_hidden(element: Element) -> bool:
    if element.tag == "details":
        return bool(re.search("think|thought|reason", element.findtext("summary") or "", re.IGNORECASE))
    return (
        element.tag in INVISIBLE
        or element.tag == "model-thoughts"
        or element.get("hidden") is not None
        or element.get("role") == "toolbar"
        or "display:none" in element.get("style", "").replace(" ", "")
        or not classes_of(element).isdisjoint({"MathJax_Preview", "hidden-readable", "katex-html"})
        # claude.ai folds thinking away in a box of no height.
        or bool(re.search(r"(?:^|; ?)height: ?0(?:px)?; ?opacity: ?0\b", element.get("style", "")))
    )


def _math(element: Element) -> str | None:
    """The formula that this element is, if it is one."""
    classes = classes_of(element)
    display = "katex-display" in classes or element.get("display") in ("block", "true")
    if element.tag == "math" or element.tag == "mjx-container" or classes & {"katex", "katex-display"}:
        math = next(element.iter("math"), None)
        source = from_katex_spans(element) if math is None else from_mathml(math)
    elif element.tag == "script" and element.get("type", "").startswith("math/tex"):
        source, display = text_of(element), "display" in element.get("type", "")
    elif not (source := element.get("data-equation-content") or element.get("data-math") or ""):
        return None
    written = formula(source, display=display)
    return LINE + written + LINE if display else written
