import pytest
from playwright.sync_api import expect


@pytest.fixture
def class_report(run, submissions, tmp_path):
    gradebook = submissions / "canvas-gradebook-export.csv"
    run("grade", submissions / "canvas-submissions.zip", "--gradebook", gradebook, "--out", tmp_path / "class.html")
    return (tmp_path / "class.html").as_uri()


def test_the_review_queue_opens_a_students_result_even_when_filtered_out(tab, class_report):
    tab.goto(class_report)
    expect(tab.locator(".result")).to_have_count(0)
    tab.get_by_label("Search by name").fill("1001")
    expect(tab.locator(".entry:visible")).to_have_count(1)
    tab.locator("#queue li", has_text="empty").get_by_role("link").click()
    expect(tab.locator(".entry[open] .outcome")).to_be_in_viewport()
    expect(tab.locator(".entry[open] .outcome")).to_contain_text("empty")


def test_a_fault_leads_to_the_students_who_made_it_and_to_the_quote(tab, class_report):
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.goto(class_report)
    fault = tab.locator(".faults li", has_text="Late prediction")
    fault.get_by_role("link").click()
    expect(tab.locator(".entry:visible")).to_have_count(int(fault.locator("b").inner_text()))
    tab.locator(".entry:visible summary").last.click()
    tab.get_by_role("button", name="Prediction before arithmetic").click()
    expect(tab.locator("mark.fail:focus")).to_be_in_viewport()
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_transcripts_can_be_read_where_scripts_do_not_run(browser, class_report):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(class_report)
        page.locator(".entry summary").first.click()
        expect(page.locator(".entry[open] mfrac").first).to_be_visible()


def test_an_evaluation_drills_down_from_one_models_fault_to_its_replies(tab, run, case_line, tmp_path):
    cases = [("a", "good"), ("a", "flawed"), ("b", "flawed"), ("b", "flawed")]
    lines = [case_line(f"reply{index}", reply, model=model) for index, (model, reply) in enumerate(cases)]
    (tmp_path / "replies.jsonl").write_text("".join(lines))
    run("eval", tmp_path / "replies.jsonl", "--out", tmp_path / "models.html")
    tab.goto((tmp_path / "models.html").as_uri())
    tab.locator("section", has_text="Where b fails").get_by_role("link", name="Late prediction").click()
    expect(tab.locator(".entry:visible .who b")).to_have_text(["reply2", "reply3"])
    tab.locator(".entry:visible summary").first.click()
    expect(tab.locator(".entry[open] .score")).to_have_text("50 / 100")
