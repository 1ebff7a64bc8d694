import pytest

from grader import limits
from grader.bulk.files import cases_in, files_under
from grader.errors import UnreadableError

LINE = '{{"id": "{}", "messages": [{{"role": "assistant", "content": "54.6 ÷ 56.3"}}]}}\n'
TOML = "[[messages]]\nrole = 'assistant'\ncontent = '''\\frac{1}{2}'''\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_cases_read_the_same_however_the_file_was_saved(folder, encoding, newline):
    text = f"\n{LINE.format('a')}  \n{LINE.format('b')}"
    folder({"cases.jsonl": text.replace("\n", newline).encode(encoding)})
    cases = [(raw.place, raw.parse().messages[0].content) for raw in cases_in("cases.jsonl")]
    assert cases == [("cases.jsonl:2", "54.6 ÷ 56.3"), ("cases.jsonl:4", "54.6 ÷ 56.3")]


def test_a_torn_first_line_does_not_hide_the_other_cases(folder):
    folder({"cases.jsonl": 'tent": "x"}]}\n' + LINE.format("a")})
    assert [raw.place for raw in cases_in("cases.jsonl")] == ["cases.jsonl:1", "cases.jsonl:2"]


def test_a_line_over_the_limit_is_refused_alone(folder, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 200)
    folder({"cases.jsonl": LINE.format("a") + LINE.format("b" * 900) + LINE.format("c")})
    _, long, last = cases_in("cases.jsonl")
    with pytest.raises(UnreadableError, match="over the limit"):
        long.parse()
    assert (last.place, last.parse().id) == ("cases.jsonl:3", "c")


def test_utf16_too_large_to_recode_is_refused(folder, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 200)
    folder({"cases.jsonl": (LINE.format("a") * 5).encode("utf-16")})
    with pytest.raises(UnreadableError, match="Save it as UTF-8"):
        list(cases_in("cases.jsonl"))


def test_a_toml_case_is_named_by_its_path_and_keeps_backslashes(folder):
    folder({"one.toml": TOML})
    [case] = [raw.parse() for raw in cases_in("one.toml")]
    assert (case.id, case.messages[0].content) == ("one.toml", "\\frac{1}{2}")


@pytest.mark.parametrize(("text", "cause"), [("[expected", "expected TOML"), ("[expected]", "messages")])
def test_a_bad_toml_case_names_the_cause(folder, text, cause):
    folder({"one.toml": text})
    with pytest.raises(UnreadableError, match=cause):
        next(cases_in("one.toml")).parse()


def test_a_folder_gives_its_cases_and_passes_over_other_files(folder):
    folder({"f/b/x.toml": TOML, "f/a.jsonl": LINE.format("a"), "f/README.md": "Hello", "f/rubric.toml": "a = 1"})
    assert [raw.place for raw in cases_in("f")] == ["f/a.jsonl:1", "f/b/x.toml"]


def test_hidden_files_and_clutter_are_not_listed(folder):
    folder(dict.fromkeys(["f/b.md", "f/a.md", "f/.DS_Store", "f/~$a.docx", "f/__MACOSX/a.md", "f/.git/HEAD"], ""))
    assert list(files_under("f")) == ["f/a.md", "f/b.md"]
