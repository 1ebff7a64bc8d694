from pathlib import PurePosixPath

import pytest

from grader.classroom.rows import Student
from grader.classroom.students import canvas_student, identify


@pytest.mark.parametrize(
    ("file_name", "student"),
    [
        ("doejane_1001_50001_transcript.md", Student("doejane", "1001")),
        ("doejane_LATE_1002_50019_Softmax by hand - Claude.pdf", Student("doejane", "1002", late=True)),
        ("doejane_1003_50013_hw_2026_09_14_LATE_1_2_x.txt", Student("doejane", "1003")),
        ("doejane_1004_text.html", Student("doejane", "1004")),
        ("doejane_LATE_1005_link.html", Student("doejane", "1005", late=True)),
        ("núñez_josé2_1006_50006_a.txt", Student("núñez_josé2", "1006")),
        ("anon_Xy3Zq_50001_a.md", Student("anon_Xy3Zq")),
        ("LATE_anon_12345_text.html", Student("anon_12345", late=True)),
        ("transcript.md", None),
        ("chat_2026_09_14.md", None),
    ],
)
def test_canvas_names_give_the_student(file_name, student):
    assert canvas_student(file_name) == student


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["term/ann/w1/a.md", "term/ann/w1/b.png", "term/bo/w1/a.md"], ["ann", "ann", "bo"]),
        (["README.md", "term/notes.md", "term/ann/a.md", "term/bo/a.md"], [None, None, "ann", "bo"]),
        (["flat/a.md", "flat/b.md"], [None, None]),
        (["ann/hw_1_2_final.md", "bo/hw_1_2_final.md"], ["ann", "bo"]),
        (["s1/a_1_9_x.md", "s1/b_2_9_x.md", "s2/c_3_9_x.md", "s2/d_4_9_x.md"], ["a", "b", "c", "d"]),
        ([], []),
    ],
)
def test_students_are_the_folders_where_the_tree_first_forks(paths, names):
    assert [student and student.name for student in identify(list(map(PurePosixPath, paths)))] == names
