"""LaTeX from math in a page: from MathML, or from the spans that KaTeX draws it with."""

from lxml.etree import _Element as Element

from grader.intake import tex


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def classes_of(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def from_mathml(math: Element) -> str:
    for annotation in math.iter("annotation"):
        if "tex" in annotation.get("encoding", "").lower():
            return text_of(annotation)
    return math.get("alttext") or _mathml(math)


def _mathml(element: Element) -> str:
    if element.tag == "mtext":
        words = text_of(element).replace("\xa0", " ")
        return rf"\text{{{tex.symbols(words)}}}" if words.strip() else r"\,"
    if element.tag in ("mi", "mn", "mo") and len(element) == 0:
        return tex.upright(text_of(element)).replace(",", "{,}" if element.tag == "mn" else ",")
    if element.tag == "mtable":
        return tex.array([[_mathml(cell) for cell in row] for row in element])
    parts = [_mathml(child) for child in element]
    match element.tag, parts:
        case "mfrac", [numerator, denominator]:
            return tex.fraction(numerator, denominator)
        case "msup" | "mover", [base, above]:
            return tex.stacked(base, above=above)
        case "msub" | "munder", [base, below]:
            return tex.stacked(base, below)
        case "msubsup" | "munderover", [base, below, above]:
            return base + tex.scripts(below, above)
        case "msqrt", _:
            return tex.root("".join(parts))
        case "mroot", [radicand, degree]:
            return tex.root(radicand, degree)
        case "menclose", _ if "strike" in element.get("notation", ""):
            return rf"\cancel{{{''.join(parts)}}}"
        case "mfenced", _:
            return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
        case "mspace", _:
            return " " if element.get("width", "0").startswith(("0", "-")) else r"\quad "
        case "mphantom" | "annotation" | "annotation-xml", _:
            return ""
    return "".join(parts)


def from_katex_spans(element: Element) -> str:
    """KaTeX stacks the rows of a fraction, a script or a column in a `vlist`, the lowest first."""
    classes = classes_of(element)
    if "mspace" in classes:
        wide = any(f"margin-right:{width}em" in element.get("style", "").replace(" ", "") for width in "12")
        return r"\quad " if wide else " "
    if "mtable" in classes:
        columns = [rows for column in element if (rows := _rows(column))]
        height = max(map(len, columns), default=0)
        return tex.array([[column[row] for column in columns if row < len(column)] for row in range(height)])
    if classes & {"mfrac", "msupsub", "op-limits", "sqrt", "munder", "mover", "accent", "katex-accent"}:
        return _stack(element, classes)
    if "mop" in classes and text_of(element).isalpha():
        return tex.upright(text_of(element))
    inside = tex.upright(element.text or "") + "".join(map(from_katex_spans, element))
    return inside.replace("\ue020=", r"\ne ")


def _rows(element: Element) -> list[str]:
    stack = next((span for span in element.iter() if "vlist" in classes_of(span)), ())
    return [from_katex_spans(row) for row in stack]


def _stack(element: Element, classes: set[str]) -> str:
    rows = [row for row in _rows(element) if row.strip()]
    hangs_below = len(element) > 0 and "vlist-t2" in classes_of(element[0])
    match rows:
        case [denominator, numerator] if "mfrac" in classes:
            return tex.fraction(numerator, denominator)
        case [radicand] if "sqrt" in classes:
            return tex.root(radicand)
        case [script] if "msupsub" in classes:
            return tex.scripts(below=script) if hangs_below else tex.scripts(above=script)
        case [below, above] if "msupsub" in classes:
            return tex.scripts(below, above)
        case [label, body] if "munder" in classes:
            return rf"\underbrace{{{body}}}{tex.scripts(label)}"
        case [body, label] if "mover" in classes:
            return rf"\overbrace{{{body}}}{tex.scripts(above=label)}"
        case [base, above] if above in tex.MARKS or not hangs_below:
            return tex.stacked(base, above=above)
        case [below, operator, *above]:
            return operator + tex.scripts(below, "".join(above))
    return "".join(rows)
