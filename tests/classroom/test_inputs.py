import io
import os
import zipfile
from pathlib import Path

import pytest

from grader import limits

PNG = b"\x89PNG\r\n\x1a\n" + bytes(40)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def scores(found):
    return [(each["student"]["name"] if each.get("student") else each["id"], each["score"]) for each in found]


def test_files_keep_their_order_and_their_paths_as_given(folder, results, good, flawed):
    folder({"b.md": good, "in/a.md": flawed, "in/c.md": ""})
    assert scores(results("./b.md", "in")) == [("./b.md", 100), ("in/a.md", 50), ("in/c.md", None)]


def test_a_students_best_file_counts_and_the_choice_is_shown(folder, results, good, flawed):
    folder({"t/ann/w1/a.md": good, "t/ann/w1/b.md": flawed, "t/ann/w1/c.png": PNG, "t/bo/w1/a.md": flawed})
    ann, bo = results("t")
    assert scores([ann, bo]) == [("ann", 100), ("bo", 50)]
    assert ann["id"] == "t/ann/w1/a.md"
    assert ann["other_files"] == [{"id": "t/ann/w1/b.md", "score": 50}, {"id": "t/ann/w1/c.png", "score": None}]
    assert len(results("t", "--each-file")) == 4


def test_a_cover_note_does_not_give_a_zero_to_a_screenshot(folder, results):
    folder({"c/ann_1_8_note.txt": "Please see my screenshot, thanks!", "c/ann_1_9_shot.png": PNG})
    assert scores(results("c")) == [("ann", None)]


def test_a_zero_and_a_failing_best_of_several_are_put_up_for_a_look(folder, results, flawed):
    folder({"c/ann_1_8_a.md": flawed, "c/ann_LATE_1_9_b.png": PNG, "c/bo_2_9_a.txt": "An essay on another subject."})
    ann, bo = results("c")
    assert ann["student"]["late"]
    assert "parts of one conversation" in ann["warnings"][0]
    assert "wrong file" in bo["warnings"][0]


def test_a_folder_that_may_not_be_one_students_is_pointed_out(folder, results, good):
    folder({f"t/section1/{name}.md": good for name in "abcd"} | {"t/section2/e.md": good})
    assert "--each-file" in results("t")[0]["warnings"][0]


def test_one_assignment_is_picked_by_naming_its_folders(folder, results, good, flawed):
    folder({"t/ann/w1/a.md": flawed, "t/ann/w2/a.md": good, "t/bo/w1/a.md": good})
    assert scores(results("t/ann/w1", "t/bo/w1")) == [("ann", 50), ("bo", 100)]


def test_a_zip_of_folders_is_a_class(folder, results, good, flawed):
    folder({"class.zip": zipped({"t/ann/a.md": good, "t/bo/a.md": flawed})})
    found = results("class.zip")
    assert scores(found) == [("ann", 100), ("bo", 50)]
    assert found[0]["id"] == "class.zip/t/ann/a.md"


def test_in_a_folder_a_canvas_zip_is_a_class_and_any_other_is_one_submission(folder, results, good):
    folder({"d/canvas.zip": zipped({"ann_1_9_a.md": good}), "d/own.zip": zipped({"a.md": good, "b.png": PNG})})
    assert scores(results("d")) == [("ann", 100), ("d/own.zip", 100)]


def test_a_name_that_only_looks_like_a_canvas_one_hides_no_cases_and_no_class(folder, results, good, case_line):
    everyone = zipped({"ann_1_9_a.md": good, "bo_2_9_a.md": good})
    folder({"run_2026_10_a.jsonl": case_line("x") + case_line("y"), "class_2026_10_a.zip": everyone})
    assert [name for name, _ in scores(results("run_2026_10_a.jsonl", "class_2026_10_a.zip"))] == [
        "x",
        "y",
        "ann",
        "bo",
    ]


def test_a_data_export_and_a_word_file_are_one_transcript_each(folder, results, submissions):
    export = {"conversations.json": (submissions / "good-claude-export.json").read_bytes(), "users.json": "[]"}
    folder({"export.zip": zipped(export)})
    assert [each["score"] for each in results("export.zip", submissions / "good-word.docx")] == [100, 100]


def test_a_claude_code_log_is_not_taken_for_cases(results, submissions):
    assert [each["score"] for each in results(submissions / "good-claude-code-log.jsonl")] == [100]


@pytest.mark.parametrize(
    ("limit", "name", "cause"),
    [("FILE_BYTES", "big.md", "limit"), ("ZIP_BYTES", "big.zip", "limit"), ("ZIP_ENTRIES", "big.zip", "entries")],
)
def test_input_over_a_limit_is_refused_and_the_batch_goes_on(folder, results, monkeypatch, good, limit, name, cause):
    monkeypatch.setattr(limits, limit, 1 if limit == "ZIP_ENTRIES" else 5_000)
    folder({"big.md": good * 5, "big.zip": zipped({"a.md": good * 5, "b.md": good}), "ok.md": good})
    refused, graded = results(name, "ok.md")
    assert cause in refused["message"]
    assert graded["score"] == 100


def test_standard_input_over_the_limit_is_refused(results, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    assert "over the limit" in results("-", input="words\n" * 100)[0]["message"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links and named pipes")
def test_a_broken_link_or_a_pipe_in_a_folder_gets_a_message(folder, results, good):
    folder({"d/c.md": good})
    Path("d/a.md").symlink_to("nowhere")
    os.mkfifo("d/b.md")
    assert [each["status"] for each in results("d")] == ["unreadable", "unreadable", "graded"]


def test_the_gradebook_joins_loose_files_and_folders_to_students(folder, results, submissions, good, flawed):
    folder({"d/1001.md": flawed, "d/studenta.txt": good, "d/b-student/x.md": flawed, "d/visitor/x.md": good})
    found = results("d", "--gradebook", submissions / "canvas-gradebook-export.csv")
    assert scores(found)[:4] == [("Student, A", 100), ("Student, B", 50), ("visitor", 100), ("Student, C", None)]
    assert "No student in the gradebook" in found[2]["warnings"][0]
    assert [each["outcome"] for each in found[3:]] == ["missing"] * 6
