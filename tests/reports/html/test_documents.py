from bs4 import BeautifulSoup

from grader import Message, Transcript, grade
from grader.classroom.rows import Row, Ruling, Student
from grader.claude.result import Result
from grader.report import PredictedShares, Report
from grader.reports.html import render_html
from grader.reports.html.evaluation import render_evaluation
from grader.reports.html.strips import Share, Strip, strips_by_scores
from tests.evaluation.tallying import summarise

MARKUP = '</noscript></title><u id="mine">\u202e\ud800'


def texts(html, selector):
    return [" ".join(each.get_text(" ").split()) for each in BeautifulSoup(html, "html.parser").select(selector)]


def test_one_report_leads_with_the_key_checks_and_says_each_verdict_in_words(rubric, flawed):
    html = render_html([Row(grade(flawed), warnings=("For the instructor.",))], rubric)
    assert texts(html, ".outcome h2") == ["50 / 100 ✕ Not passed"]
    assert texts(html, ".criteria h4")[:2] == [
        "Prediction before arithmetic key check",
        "Cancelling factor named key check",
    ]
    assert texts(html, ".criteria .badge")[:3] == ["✕ Fail", "✕ Fail", "✓ Pass"]
    assert "For the instructor." not in html
    assert not texts(html, "[src], [href^=http]")


def test_a_students_very_long_turn_is_cut_short(rubric, good):
    messages = [Message(role="user", content="x" * 6_000), Message(role="assistant", content=good)]
    html = render_html([Row(grade(Transcript(messages=messages)))], rubric)
    assert texts(html, ".aside p")[1:] == ["x" * 5_000, "(1,000 more characters are not shown.)"]


def test_the_strips_are_drawn_from_the_replys_own_numbers(good):
    strips = strips_by_scores(grade(good.replace("1.6487 | 0.0293", "1.6487 | 0.0193")))
    prediction, direct, shifted, truth = strips[4, -3, 0.5]
    assert ([share.label for share in prediction.shares], prediction.widths) == (
        ["about 95%", "3rd", "2nd"],
        [95, 0, 0],
    )
    assert (direct.widths, [share.wrong for share in direct.shares]) == ([96.98, 0.09, 1.93], [False, False, True])
    assert shifted.widths == truth.widths == [96.98, 0.09, 2.93]
    assert [strip.title for strip in strips[900, 900, 899]] == ["Large scores, shifted", "True shares"]


def test_a_reply_with_no_numbers_has_only_the_true_strip_filled(rubric):
    html = render_html([Row(grade("I would rather not."))], rubric)
    assert texts(html, ".picture dd") == [*["Not found in the reply"] * 3, "4 → 0.9698 -3 → 0.0008844 0.5 → 0.02929"]


def test_a_share_predicted_without_an_order_goes_to_the_leader(good):
    report = grade(good).model_copy(update={"predicted": PredictedShares(leader_share=0.9)})
    assert strips_by_scores(report)[4, -3, 0.5][0].shares == [Share(0, 4, 0.9, "about 90%")]


def test_impossible_shares_stay_within_the_strip():
    assert Strip("", [Share(0, 0, value, "") for value in (float("inf"), 1, -3)]).widths == [50, 50, 0]


def test_a_class_report_counts_the_class_and_puts_the_review_queue_first(rubric, report_with):
    rows = [
        Row(report_with(), Student("Ada", "1", late=True), "f00d", ruling=Ruling(("factor_named: pass",), "Agreed.")),
        Row(report_with(factor_named="fail"), Student("Bo", "2")),
        Row(report_with(algebra_valid="review"), Student("Cy", "3")),
        Row(Report.ungraded("unreadable", "A screenshot."), Student("Di", "4"), warnings=("Look.",)),
        Row(Report.ungraded("unreadable", "Nothing."), Student("Ed", "5"), missing=True),
    ]
    html = render_html(rows, rubric)
    assert texts(html, ".tiles dd") == ["5", "1", "1", "2", "1", "90.0%"]
    assert texts(html, "h2")[0] == "Review queue"
    assert texts(html, "#queue a") == ["Cy", "Di"]
    assert texts(html, ".histogram li")[-4:] == ["70", "1 80", "1 90", "1 100"]
    assert "Algebra holds 66.7% 1 to review" in texts(html, ".rates tr")
    assert texts(html, ".faults li") == [
        "1 Some code Cancelling factor named For example: The reason for factor_named."
    ]
    assert texts(html, ".who")[0] == "Ada 1 · late · overridden"
    assert all(text in texts(html, "#row1")[0] for text in ("Agreed.", "f00d"))


def test_a_class_with_nothing_gradable_has_no_charts(rubric):
    html = render_html([Row(Report.ungraded("unreadable", "Empty.", id=name)) for name in "ab"], rubric)
    assert texts(html, "main > section > h2") == ["Review queue", "Transcripts"]


def test_what_people_wrote_stays_text_in_every_report(rubric, report_with):
    text = MARKUP.removesuffix("\ud800")
    report = report_with(quote=text, id=text, factor_named="fail")
    criteria = [each.model_copy(update={"reason": f"`{text}`"}) for each in report.criteria]
    result = Result.of(report, criteria=criteria, model=text)
    row = Row(result, Student(MARKUP, MARKUP), MARKUP, ruling=Ruling((), MARKUP), warnings=(MARKUP,))
    evaluation = render_evaluation(summarise([result], rubric), [result], rubric)
    for html in render_html([row], rubric), render_html([row, row], rubric), evaluation:
        assert b"&lt;/noscript&gt;&lt;/title&gt;&lt;u" in html.encode()
        assert "<u " not in html
        assert texts(html, ".criteria code")[0].startswith("</noscript>")
        assert "\u202e" not in html


def test_an_evaluation_shows_rates_differences_and_what_is_counted_apart(rubric, report_with):
    good, bad = report_with(), report_with(factor_named="fail")
    error = Result.of(Report.ungraded("incomplete", "Overloaded."), model="b", outcome="error", received=False)
    mended = Result.of(good, model="b", first_try=bad, follow_ups=1)
    results = [*[Result.of(good, model="a")] * 10, *[Result.of(bad, model="b")] * 9, mended, error]
    evaluation = summarise(results, rubric).model_copy(update={"min_pass_rate": 0.5})
    html = render_evaluation(evaluation, results[-3:], rubric)
    assert texts(html, ".models .score") == ["100%", "100%", "0%", "10%"]
    assert texts(html, ".models .badge") == ["✓ Pass", "✕ Fail"]
    estimates = texts(html, ".estimates dd")
    assert estimates[0] == "a 100% (72–100) · 10 of 10"
    assert "Whole exercise +100.0 (+60.8 to +100.0) more than chance explains" in estimates
    assert "1 No grade Overloaded." in texts(html, ".faults li")
    assert all(text in html for text in ("not complete", "3 of 21 samples", "The first try scored 80."))
