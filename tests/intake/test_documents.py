import pytest

from tests.conftest import FIXTURES
from tests.intake.builders import PROMPT, pdf_file, pdf_text, read, reply, turns, word_file


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("e<sup>z<sub>i</sub></sup> is <b>big </b>and <code>inf</code>", "e^{z_{i}} is **big** and `inf`"),
        ('e<span style="vertical-align: super">4</span>', "e^{4}"),
        ('<ol start="3"><li>a<ul><li>b</li></ul></li><li>c</li></ol>', "3. a\n   \n   - b\n4. c"),
        ("<blockquote><p>a<br>b</p></blockquote><hr><h2>c</h2>", "> a\n> b\n\n---\n\n## c"),
        ("<pre><div>python</div><code>if x:\n  y</code></pre>", "```\nif x:\n  y\n```"),
        ('<div class="whitespace-pre-wrap">a\n  b</div>', "a\n  b"),
        ("<table><tr><th colspan=2>a|b<tr><td>1<td>2</table>", "| a\\|b |  |\n|---|---|\n| 1 | 2 |"),
        ("a<script>b</script><p hidden>c</p><details><summary>Thinking</summary>d</details>", "a"),
        ('<img data-equation-content="e^4"> 54.60 <script type="math/tex">e^0</script>', "$e^4$ 54.60 $e^0$"),
        ("<math><mfrac><msqrt><mi>e</mi></msqrt><mn>1,000</mn></mfrac></math>", r"$\frac{\sqrt{e}}{1{,}000}$"),
        ("<math><munderover><mo>∑</mo><mi>j</mi><mn>3</mn></munderover><mi>exp</mi></math>", r"$\sum _{j}^{3}\exp$"),
        ("<math><mover><mi>p</mi><mo>~</mo></mover></math>", r"$\tilde{p}$"),
        (
            '<math><menclose notation="updiagonalstrike"><mi>c</mi></menclose><mphantom>x</mphantom></math>',
            r"$\cancel{c}$",
        ),
        (
            "<math><mfenced><mroot><mi>e</mi><mn>3</mn></mroot><mtext>so</mtext></mfenced></math>",
            r"$(\sqrt[3]{e},\text{so})$",
        ),
    ],
)
def test_html_becomes_markdown(html, markdown):
    assert reply(f"<html><body>{html}") == markdown


def test_a_page_that_marks_its_turns_needs_no_labels():
    page = '<p>Sidebar 0.25</p><user-query>hi</user-query><div data-message-author-role="assistant">95%</div>'
    assert turns(page) == [("user", "hi"), ("assistant", "95%")]


def test_a_single_file_web_archive_is_read():
    archive = (
        b'From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<html>e =3D 2.=\r\n718\r\n--b--"
    )
    assert reply(archive) == "e = 2.718"


@pytest.mark.parametrize("form", ["katex.html", "clipboard.html", "word.docx", "print.pdf"])
def test_harder_notation_is_rebuilt_from_every_form(form):
    transcript = read((FIXTURES / "submissions" / f"notation-{form}").read_bytes())
    written = "".join(transcript.messages[-1].content.split()).replace("\\,", "")
    assert not transcript.losses
    for expected in [
        r"\sqrt{e}\approx1.6487",
        r"\tilde{p}_{i}",
        r"\frac{w_{i}}{W}",
        r"\sum_{j=1}^{3}e^{z_{j}}",
        r"\exp(-\maxz)",
        "-3|0.0498|",
        "w=exp(x)",
        "-Leader:about95%",
    ]:
        assert expected in written


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize(
    ("paragraph", "markdown"),
    [
        (run("e") + "".join(run(part, '<w:vertAlign w:val="superscript"/>') for part in "-4"), "e^{-4}"),
        (run("z") + run("i", '<w:vertAlign w:val="subscript"/>') + run("!", '<w:b w:val="0"/>'), "z_{i}!"),
        (f"<w:del>{run('0.5')}</w:del><w:ins>{run('0.97')}</w:ins>{run('hidden', '<w:vanish/>')}", "0.97"),
        (f'<w:pPr><w:pStyle w:val="Quote"/></w:pPr>{run("so")}', "> so"),
        (
            f"<m:oMath><m:limLow><m:e>{run('1')}</m:e><m:lim>{run('⏟')}</m:lim></m:limLow></m:oMath>",
            r"$\underbrace{1}$",
        ),
        (
            f"<m:oMath><m:limUpp><m:e>{run('=')}</m:e><m:lim>{run('a')}</m:lim></m:limUpp></m:oMath>",
            r"$\overset{a}{=}$",
        ),
        (
            "<m:oMath><m:borderBox><m:borderBoxPr><m:strikeBLTR/></m:borderBoxPr>"
            f"<m:e>{run('so', '<m:nor/>')}</m:e></m:borderBox></m:oMath>",
            r"$\cancel{\text{so}}$",
        ),
    ],
)
def test_word_becomes_markdown(paragraph, markdown):
    assert reply(word_file(f"<w:p>{paragraph}</w:p>")) == markdown


def test_a_word_table_that_lays_out_the_page_is_not_a_table():
    rows = "".join(f"<w:tr><w:tc><w:p>{run(text)}</w:p></w:tc></w:tr>" for text in (PROMPT, "95%"))
    assert turns(word_file(f"<w:tbl>{rows}</w:tbl>")) == [("user", PROMPT), ("assistant", "95%")]


def test_an_old_equation_object_is_reported_lost():
    assert read(word_file(f"<w:p>{run('95%')}<w:r><w:OLEObject/></w:r></w:p>")).losses == {"formulas"}


def test_a_pdf_is_read_by_position_not_by_stored_order():
    drawing = pdf_text(50, 670, "Then 10") + pdf_text(92, 675, "390", size=8) + pdf_text(50, 700, "I predict 95%.")
    assert reply(pdf_file(drawing)) == "I predict 95%.\n\nThen 10^{390}"


def test_a_rule_is_a_fraction_bar_only_if_it_fits_its_parts():
    def stack(bar_width):
        return (
            pdf_text(100, 708, "1", font="Math") + pdf_text(94, 690, "2.5", font="Math") + f"94 703 {bar_width} .5 re f"
        )

    assert reply(pdf_file(stack(18))) == r"$\frac{1}{2.5}$"
    assert "frac" not in reply(pdf_file(stack(60)))


def test_a_table_runs_on_over_a_page_and_its_cells_may_wrap():
    def row(y, left, right):
        return pdf_text(50, y, left) + pdf_text(200, y, right) + f"50 {y + 14} 300 .5 re f "

    first = (
        row(130, "Score", "Share")
        + row(108, "4", "about")
        + pdf_text(200, 92, "0.97")
        + pdf_text(50, 20, "1/2", size=8)
    )
    second = row(700, "Score", "Share") + row(678, "-3", "0.0009")
    assert reply(pdf_file(first, second)) == "| Score | Share |\n|---|---|\n| 4 | about 0.97 |\n| -3 | 0.0009 |"


def test_a_printed_text_file_is_not_code():
    assert (
        reply(pdf_file(pdf_text(50, 700, "# Guess", font="Code") + pdf_text(50, 686, "95%", font="Code")))
        == "# Guess\n95%"
    )


def test_a_part_of_a_formula_with_no_place_is_reported_lost():
    drawing = pdf_text(50, 700, "54.598", font="Math") + pdf_text(60, 680, "w", size=8, font="Math")
    assert read(pdf_file(drawing)).losses == {"formulas"}


def test_a_heading_that_misses_its_cells_is_still_their_column():
    rows = [(700, "Score", 230, "e"), (678, "0", 200, "1")]
    drawing = "".join(pdf_text(50, y, left) + pdf_text(x, y, right) for y, left, x, right in rows)
    assert reply(pdf_file(drawing)) == "| Score | e |\n|---|---|\n| 0 | 1 |"


def test_code_and_its_output_stay_two_blocks_in_word():
    def code(*lines):
        return f'<w:p><w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>{"<w:r><w:br/></w:r>".join(map(run, lines))}</w:p>'

    assert reply(word_file(code("a", "b") + code("1"))) == "```\na\nb\n```\n\n```\n1\n```"
    assert reply(word_file(code("a") + code("b"))) == "```\na\nb\n```"
