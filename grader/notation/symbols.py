"""The plain spelling of each LaTeX command, HTML tag and Unicode symbol."""

import unicodedata

BREAK = "\x1f"
"""White space that also ends a run of factors, as the end of `$...$` or a `\\quad` does."""

CHARACTERS = {
    **dict.fromkeys("−–‐‑﹣－", "-"),
    **dict.fromkeys("×·⋅∗∙✕⨯", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("≃≅≒≐∼", "≈"),
    **dict.fromkeys("≡＝≔", "="),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("\u00a0\u2002\u2003\u2009\u200a\u202f\r", " "),
    **dict.fromkeys("\u200b\u2061\u2062\ufe0f\ufeff", ""),
    **dict.fromkeys("⟨（", "("),
    **dict.fromkeys("⟩）", ")"),
    **dict.fromkeys("’′", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("⇒⟹⟶➜➔➡↦", "→"),
    **dict.fromkeys("≫≻", ">"),
    **dict.fromkeys("≪≺", "<"),
    **dict.fromkeys("≳⩾", "≥"),
    **dict.fromkeys("≲⩽", "≤"),
    **dict.fromkeys("\u0302\u0303\u0304", "'"),
    "∑": "Σ",
    "ℯ": "e",
    "ℓ": "l",
    "，": ", ",
    "％": "%",
    "½": "(1/2)",
}

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴷᴸᴹᴺᵀ"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ₌₊₋"
RAISED_POINTS = "·˙⋅ᐧ⸱"


def on_the_line(raised_or_lowered: str) -> str:
    for point in RAISED_POINTS:
        raised_or_lowered = raised_or_lowered.replace(point, ".")
    return unicodedata.normalize("NFKC", raised_or_lowered).replace("−", "-")


def _each(names: str, plain: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), plain)


_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa mu nu xi pi rho sigma tau phi chi psi omega"

COMMANDS = {
    **{name: unicodedata.lookup(f"greek small letter {name}") for name in _GREEK.split()},
    **{name: f" {name} " for name in ("max", "min", "ln", "log", "exp")},
    **_each("frac dfrac tfrac cfrac nicefrac sfrac", "\\frac"),
    **_each("cancel bcancel xcancel sout", "\\cancel"),
    **_each("sum Sigma", "Σ"),
    **_each("cdot times ast star", "*"),
    **_each("approx simeq cong sim doteq approxeq", "≈"),
    **_each("equiv coloneqq triangleq", "="),
    **_each("to rightarrow Rightarrow longrightarrow Longrightarrow implies mapsto longmapsto leadsto", "→"),
    **_each("gg succ gt", ">"),
    **_each("ll prec lt", "<"),
    **_each("ge geq geqslant gtrsim", "≥"),
    **_each("le leq leqslant lesssim", "≤"),
    **_each("ne neq", "≠"),
    **_each("dots ldots cdots", "…"),
    **_each("quad qquad blacksquare square qed qedhere hfill therefore", BREAK),
    **_each("left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr middle", ""),
    **_each("displaystyle textstyle limits nolimits nonumber notag noindent centering rm bf it", ""),
    **_each("hline toprule midrule bottomrule maketitle medskip smallskip bigskip large Large small", ""),
    **_each("cr newline par", "\n"),
    **_each("langle lparen", "("),
    **_each("rangle rparen", ")"),
    "lambda": "λ",
    "varepsilon": "ε",
    "Delta": "Δ",
    "ell": "l",
    "div": "/",
    "infty": "∞",
    "sqrt": "√",
    "prime": "'",
    "percent": "%",
    "checkmark": "✓",
    "item": "• ",
    "in": "∈",
    "pm": "±",
}

ESCAPES = {**dict.fromkeys("()[]", BREAK), **dict.fromkeys(",;: ", " "), "!": "", "{": "(", "}": ")"}

WRAPPERS = {
    **_each("mathrm mathbf mathit mathsf mathtt mathbb mathcal boldsymbol bm pmb operatorname vec underline", ""),
    **_each("text textbf textit textrm texttt textsf emph mbox num SI boxed fbox alert hl highlight ensuremath", ""),
    **_each("section subsection subsubsection paragraph title caption", "\n"),
    **_each("tilde widetilde hat widehat bar overline", "'"),
}
"""Commands that only dress their argument, and what takes the place of the closing brace."""

ASIDES = frozenset(
    [
        "color",
        "textcolor",
        "colorbox",
        "overset",
        "underset",
        "stackrel",
        "tag",
        "label",
        "phantom",
        "hspace",
        "vspace",
        "documentclass",
        "usepackage",
        "xrightarrow",
        "xlongequal",
        "cancelto",
    ]
)
"""Commands whose first argument is not part of the formula."""

ASIDE_STAND_INS = {"xrightarrow": "→", "xlongequal": "=", "cancelto": "\\cancel"}

TAGS = {
    **_each("b strong i em span code mark u small var tt kbd thead tbody tfoot", ""),
    **_each("p div br li ul ol tr table pre section article h1 h2 h3 h4 h5 h6 hr html body head caption", "\n"),
    **_each("blockquote details summary dl dt dd", "\n"),
    **_each("td th", " | "),
    "sup": "^(",
    "/sup": ")",
    "sub": "_{",
    "/sub": "}",
    **_each("/td /th /tr /li", ""),
    **_each("s del", "\\cancel{"),
    **_each("/s /del", "}"),
}
