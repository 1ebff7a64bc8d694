"""Small files of each kind, built in memory."""

import io
import zipfile
import zlib

from grader import load_rubric
from grader.intake import read_transcript

PROMPT = load_rubric().prompt
REPLY = "I expect 4, then 0.5, then -3, with 95% for the leader.\n\nThe shares are 0.9698, 0.0009 and 0.0293."
SECOND_REPLY = "The factor is e^-4 = 0.0183."
WORD_NAMESPACES = 'xmlns:w="urn:words" xmlns:m="urn:math"'


def read(source, **options):
    return read_transcript(source, load_rubric(), **options)


def turns(source, **options):
    return [(message.role, message.content.strip()) for message in read(source, **options).messages]


def reply(source, **options):
    (text,) = [content for role, content in turns(source, **options) if role == "assistant"]
    return text


def zip_of(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def word_file(body):
    document = f"<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>"
    return zip_of({"[Content_Types].xml": "", "word/document.xml": document})


def pdf_text(x, y, text, *, size=12, font="Plain"):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET "


def pdf_file(*pages, trailer=""):
    """Every glyph of the fonts Plain, Bold, Code and Math is half an em wide."""
    fonts = "".join(
        f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{name}/FirstChar 32/Widths[{'500 ' * 95}]"
        f"/Encoding/WinAnsiEncoding/FontDescriptor<</FontName/{name}/FontBBox[0 0 500 1000]>>>>"
        for name in ("Plain", "Bold", "Code", "Math")
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode()]
    for drawing in pages:
        packed = zlib.compress(drawing.encode())
        page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
        objects.append(f"<<{page}/Resources<</Font<<{fonts}>>>>>>".encode())
        objects.append(b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(packed), packed))
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer\n<</Root 1 0 R{trailer}>>\n".encode()
