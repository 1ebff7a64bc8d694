from grader.classroom.rows import OtherFile, Row, Student
from grader.report import Report, RouteShares, StatedShare
from grader.reports.terminal import Style, render_report, render_row, summary_line


def test_the_films_two_checks_come_first_each_with_its_reason_and_quote(report_with):
    lines = [" ".join(line.split()) for line in render_report(report_with(factor_named="fail")).splitlines()]
    assert lines[2:8] == [
        "PASS Prediction before arithmetic 20/20",
        "The reason for prediction_first.",
        "> the quote",
        "FAIL Cancelling factor named 0/20",
        "The reason for factor_named.",
        "> the quote",
    ]
    assert lines[-1] == "FAILED Score 80/100"


def test_stated_shares_stand_beside_true_ones(report_with):
    stated = (
        StatedShare(value=0.97, written="97%", right=True),
        None,
        StatedShare(value=0.04, written="0.04", right=False),
    )
    route = RouteShares(route="direct", title="Direct", scores=(4, -9, 0.5), true=(0.97, 2e-6, 0.03), stated=stated)
    text = " ".join(render_report(report_with().model_copy(update={"shares": (route,)})).split())
    assert "Direct 4 97% 0.970000 -9 - 2.00e-06 0.5 0.04 0.030000 wrong" in text


def test_a_review_makes_the_score_provisional(report_with):
    report = report_with(algebra_valid="review")
    assert "Score 90/100 (provisional" in render_report(report)
    assert summary_line(Row(report), Style()).split() == ["REVIEW", "90/100", "reply.md", "algebra_valid?"]


def test_what_is_not_graded_shows_its_cause_and_no_score():
    assert render_report(Report.ungraded("unreadable", "It is empty.")) == "NOT GRADED\nIt is empty.\n"


def test_the_choice_among_files_is_shown_without_the_instructors_folders(report_with):
    others = OtherFile("/home/prof/ann/w1/a.md", 50), OtherFile("/home/prof/ann/w2/a.png", None)
    text = render_row(Row(report_with(id="/home/prof/ann/w2/a.md"), Student("ann"), other_files=others))
    assert "Of 3 files, w2/a.md counts. Set aside: w1/a.md (scores 50), w2/a.png (not gradable)." in text
    assert "prof" not in text


def test_advice_is_for_feedback_only(report_with):
    row = Row(report_with(factor_named="fail"))
    assert "Advice: Subtracting" in render_row(row, advice=True)
    assert "Advice" not in render_row(row)


def test_a_students_text_cannot_drive_the_terminal_or_forge_a_line(report_with):
    text = render_report(report_with(quote="\x1b[2J\x9b\u202e\rPASSED\nPASSED", id="\x1b]0;x\x07\nPASSED"))
    assert all(line.isprintable() for line in text.split("\n"))
    assert text.count("\nPASSED") == 1


def test_long_quotes_are_cut_and_wrapped(report_with):
    text = render_report(report_with(quote="word " * 500), Style(width=60))
    assert max(map(len, text.splitlines())) <= 60
    assert text.count("word") < 500
