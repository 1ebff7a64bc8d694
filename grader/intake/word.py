"""Word documents, with their equations (OMML), as Markdown."""

import re
from itertools import groupby

from lxml import etree
from lxml.etree import _Element as Element

from grader import limits
from grader.errors import UnreadableError
from grader.intake import refusals, tex
from grader.intake.markdown import fenced, formula, paragraphs, pipe_table
from grader.transcript import Loss

SKIPPED = {"del", "moveFrom", "pPr", "rPr", "instrText", "Fallback"}
EMPHASES = {"strike": "~~", "b": "**", "i": "*"}
CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
LOOSE_LIST = re.compile(r"^(- .*)\n\n(?=- )", re.MULTILINE)


def read_word(document_xml: bytes) -> tuple[str, set[Loss]]:
    root = _parse(document_xml)
    text = LOOSE_LIST.sub(r"\1\n", paragraphs(_blocks(root)))
    if root.find(".//drawing") is not None and not refusals.has_figures(text):
        raise refusals.pictures_only("Word file")
    # Equation Editor 3 and MathType store a formula as an embedded program's data.
    return text, {"formulas"} if root.find(".//OLEObject") is not None else set()


def _parse(document_xml: bytes) -> Element:
    """The tree without namespaces, which differ between the strict and the usual kind of file."""
    if document_xml.count(b"<") > limits.MARKUP_TAGS:
        raise UnreadableError(f"The Word file has more than {limits.MARKUP_TAGS:,} tags. {refusals.ADVICE}")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(document_xml, parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"The Word file is corrupt ({error.msg}). Save it again.") from None
    for element in root.iter("*"):
        element.tag = element.tag.rpartition("}")[2]
    return root


def _setting(element: Element, path: str, default: str = "") -> str:
    found = element.find(path)
    if found is None:
        return default
    return next((str(value) for name, value in found.items() if str(name).endswith("val")), "on")


def _blocks(parent: Element) -> list[str]:
    blocks = []
    for is_code, children in groupby(parent, key=_is_code):
        if is_code:
            blocks += _code(list(children))
            continue
        for child in children:
            if child.tag == "p":
                blocks.append(_paragraph(child))
            elif child.tag == "tbl":
                blocks.append(_table(child))
            elif child.tag not in SKIPPED:
                blocks += _blocks(child)
    return blocks


def _is_code(element: Element) -> bool:
    return _setting(element, "pPr/pStyle") in ("SourceCode", "HTMLPreformatted", "Code")


def _code(code: list[Element]) -> list[str]:
    """Pandoc makes a paragraph of each block of code, and Word makes one of each line."""
    texts = ["".join(map(_characters, paragraph.iter())) for paragraph in code]
    return list(map(fenced, texts)) if any("\n" in text for text in texts) else [fenced("\n".join(texts))]


def _table(table: Element) -> str:
    rows = [[paragraphs(_blocks(cell)) for cell in row.iterfind("tc")] for row in table.iterfind("tr")]
    # A table with long cells only lays the page out.
    if any(len(cell) > 300 for row in rows for cell in row):
        return paragraphs(cell for row in rows for cell in row)
    return pipe_table(rows)


def _paragraph(paragraph: Element) -> str:
    text = "".join(
        _styled(style, "".join(part for _, part in run))
        for style, run in groupby(_runs(paragraph), key=lambda run: run[0])
    )
    style = _setting(paragraph, "pPr/pStyle")
    if heading := re.fullmatch(r"Heading([1-6])", style):
        return f"{'#' * int(heading[1])} {text}"
    if style in ("BlockText", "Quote"):
        return "> " + text.replace("\n", "\n> ")
    return f"- {text}" if text and paragraph.find("pPr/numPr") is not None else text


def _runs(parent: Element) -> list[tuple[str, str]]:
    """The pieces of a paragraph, each with its style. Word cuts text into runs at will, even inside a number."""
    runs = []
    for child in parent:
        if child.tag == "oMath":
            display = parent.tag == "oMathPara"
            runs.append(("", formula(_omml(child), display=display) + "\n" * (display and child.getnext() is not None)))
        elif child.tag == "r" and not _is_on(child, "vanish"):
            runs.append((_style(child), "".join(map(_characters, child))))
            runs += [("", "\n" + paragraphs(_blocks(box))) for box in child.findall(".//txbxContent")[:1]]
        elif child.tag not in SKIPPED | {"r"}:
            runs += _runs(child)
    return runs


def _characters(element: Element) -> str:
    return element.text or "" if element.tag == "t" else CHARACTERS.get(element.tag, "")


def _is_on(run: Element, name: str) -> bool:
    return _setting(run, f"rPr/{name}", "0") not in ("0", "false", "off")


def _style(run: Element) -> str:
    if (position := _setting(run, "rPr/vertAlign")) in ("superscript", "subscript"):
        return position
    if _setting(run, "rPr/rStyle") in ("VerbatimChar", "HTMLCode"):
        return "`"
    return next((mark for name, mark in EMPHASES.items() if _is_on(run, name)), "")


def _styled(style: str, text: str) -> str:
    if style == "superscript":
        return tex.scripts(above=text)
    if style == "subscript":
        return tex.scripts(below=text)
    return "\n".join(
        line.replace(line.strip(), f"{style}{line.strip()}{style}", 1) if line.strip() else line
        for line in text.split("\n")
    )


def _omml(element: Element) -> str:
    def part(name: str) -> str:
        return "".join(map(_omml, element.iterfind(name)))

    def setting(name: str, default: str) -> str:
        return _setting(element, f"{element.tag}Pr/{name}", default)

    match element.tag:
        case "r":
            return _math_run(element)
        case "f":
            return tex.fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + tex.scripts(part("sub"), part("sup"))
        case "nary":
            return tex.symbols(setting("chr", "∫")) + tex.scripts(part("sub"), part("sup")) + " " + part("e")
        case "limLow":
            return tex.stacked(part("e"), part("lim"))
        case "limUpp":
            return tex.stacked(part("e"), above=part("lim"))
        case "d":
            inside = setting("sepChr", "|").join(map(_omml, element.iterfind("e")))
            return tex.symbols(setting("begChr", "(")) + inside + tex.symbols(setting("endChr", ")"))
        case "rad":
            return tex.root(part("e"), part("deg"))
        case "m" | "eqArr":
            rows = [row.findall("e") for row in element.iterfind("mr")] or [[row] for row in element.iterfind("e")]
            return tex.array([[_omml(cell) for cell in row] for row in rows])
        case "groupChr" | "acc":
            return tex.stacked(part("e"), above=setting("chr", "^" if element.tag == "acc" else "⏟"))
        case "borderBox" if setting("strikeBLTR", "") or setting("strikeTLBR", ""):
            return rf"\cancel{{{part('e')}}}"
    return "" if element.tag in SKIPPED or element.tag == "phant" else "".join(map(_omml, element))


def _math_run(run: Element) -> str:
    text = "".join(map(_characters, run)).replace("\u2001", "\u2003")
    if _is_on(run, "nor") and text.strip():
        return rf"\text{{{tex.symbols(text)}}}"
    return tex.upright(text) if _setting(run, "rPr/sty") == "p" else tex.symbols(text)
