import zipfile

import pytest

from grader import limits
from grader.errors import UnreadableError
from grader.intake import archive
from tests.intake.builders import PROMPT, REPLY, pdf_file, pdf_text, read, reply, word_file, zip_of

PNG = b"\x89PNG\r\n\x1a\n" + bytes(50)
PICTURE = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI "
LOCK = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
UNREADABLE = {
    "empty": [b"", " \n", b"\xef\xbb\xbf", "<html></html>", word_file(""), zip_of({}), '{"messages": []}'],
    "screenshot": [
        PNG,
        b"\xff\xd8\xff\xe0",
        b"\0\0\0\x18ftypheic",
        pdf_file(PICTURE + pdf_text(50, 700, "Homework 1")),
        word_file("<w:p><w:r><w:drawing/></w:r></w:p>"),
        "<html><h1>Homework</h1><img src=a.png>",
        zip_of({"chat.png": PNG}),
    ],
    "scan": [pdf_file("")],
    "locked": [pdf_file(pdf_text(50, 700, "95%"), trailer=LOCK)],
    "only a link": [
        "Here is my chat: https://claude.ai/share/3f2a",
        "[InternetShortcut]\nURL=https://chatgpt.com/share/1",
        '<html><a href="https://claude.ai/share/3f2a">Click here</a>',
    ],
    "corrupt": [
        b"%PDF-1.4 cut",
        word_file("")[:80],
        zip_of({"word/document.xml": "<a>"}),
        '[{"chat_messages": [',
        bytes(range(256)),
    ],
    "no reply": [PROMPT, f"Me: {PROMPT} Thanks!\nClaude:\n", f"User: {PROMPT}\n\nI think 4 wins."],
    "docx": [b"{\\rtf1 hi}", b"\xd0\xcf\x11\xe0", zip_of({"mimetype": ""})],
    "error from the API": ['{"type": "error", "error": {"message": "Overloaded"}}'],
    "zip inside a zip": [zip_of({"inner.zip": zip_of({"chat.md": REPLY})})],
    "a gradebook": [
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (7)\r\n",
        '"LastName";"FirstName";"ID";"Section"\n'.encode("utf-16"),
    ],
    "work of 3 students": [zip_of({f"name_100{number}_77_chat.md": REPLY for number in range(3)})],
    "holds no page": [b"MIME-Version: 1.0\r\n\r\nhello"],
    "nested too deeply": [
        "<html>" + "<div>" * 5000,
        '[{"a":' * 100_000,
        '{"role":"ai","text":' + "[" * 800 + "]" * 800 + "}",
    ],
    "limit": [
        "a " * 2 * limits.REPLY_CHARACTERS,
        '{"a": 1}\n' * 100_002,
        "Me: a\nAI: b\n" * 300,
        pdf_file(*[""] * (limits.PDF_PAGES + 1)),
        pdf_file(" " * 3 * limits.MEGABYTE),
        zip_of({"word/document.xml": bytes(limits.DOCUMENT_XML_BYTES + 1)}),
        zip_of({f"{number}.md": "" for number in range(201)}),
    ],
    "tags": ["<html>" + "<br>" * 100_001, word_file("<w:p/>" * 100_001)],
}


@pytest.mark.parametrize(
    ("cause", "source"),
    [
        pytest.param(cause, source, id=f"{cause}-{number}")
        for cause, sources in UNREADABLE.items()
        for number, source in enumerate(sources)
    ],
)
def test_what_cannot_be_read_names_the_cause(cause, source):
    with pytest.raises(UnreadableError, match=cause):
        read(source)


def test_a_short_reply_with_a_link_is_still_a_reply():
    assert reply("About 97%; see https://example.org/softmax").startswith("About")


def test_a_students_own_zip_gives_the_file_with_the_conversation():
    assert reply(zip_of({"a.png": PNG, "notes.txt": "1.25 " * 9, "z.md": f"{PROMPT}\n\n{REPLY}"})) == REPLY


def test_a_zip_lists_its_files_without_clutter(tmp_path):
    names = ["b/é.md", "a.md", "b/", "__MACOSX/._a.md", ".DS_Store", "b/.git/config", "c\\d.md"]
    (path := tmp_path / "class.zip").write_bytes(zip_of(dict.fromkeys(names, "")))
    assert [entry.name for entry in archive.entries(path)] == ["a.md", "b/é.md", "c/d.md"]


def test_a_document_is_not_an_archive():
    assert archive.is_archive(zip_of({"a.md": ""}))
    assert not archive.is_archive(word_file(""))
    assert not archive.is_archive(b"PK\x03\x04")


def test_a_damaged_entry_does_not_stop_the_others():
    data = zip_of({"a.md": "spoilt", "b.md": "sound"}, zipfile.ZIP_STORED).replace(b"spoilt", b"spoilX")
    damaged, sound = archive.entries(data)
    with pytest.raises(UnreadableError, match="corrupt"):
        damaged.read()
    assert sound.read() == b"sound"


def test_a_locked_or_unusually_packed_entry_is_refused():
    (packed,) = archive.entries(zip_of({"a.md": "a"}, zipfile.ZIP_BZIP2))
    with pytest.raises(UnreadableError, match="compression"):
        packed.read()
    packed.info.flag_bits |= archive.ENCRYPTED
    with pytest.raises(UnreadableError, match="password"):
        packed.read()


@pytest.mark.parametrize("limit", ["ZIP_BYTES", "ZIP_ENTRIES", "ZIP_UNPACKED_BYTES"])
def test_a_zip_past_a_limit_is_refused_before_it_is_unpacked(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UnreadableError, match="limit"):
        archive.entries(zip_of({"a.md": "a", "b.md": "b"}))


@pytest.mark.parametrize("unit", ["a", "(", "Answer: y\n", "Prompt:\n", "e \n4\n ", "a\tb\n"])
def test_endless_repetition_does_not_stall_a_reader(unit):
    assert read("e4e^{4}e4\u200b " + unit * (50_000 // len(unit))).messages


def test_nested_columns_are_each_read_once():
    columns = '<span class="mtable"><span><span class="vlist"><span>' * 30
    assert "95" in reply(f'<html><span class="katex">{columns}95')
