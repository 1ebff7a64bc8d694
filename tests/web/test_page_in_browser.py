import pytest
from playwright.sync_api import expect

from grader import limits

PUT_ON_CLIPBOARD = """parts => navigator.clipboard.write([new ClipboardItem(
    Object.fromEntries(Object.entries(parts).map(([type, text]) => [type, new Blob([text], {type})])))])"""


@pytest.fixture
def page(tab, address):
    tab.goto(address)
    return tab


def paste(page, text, html=None):
    page.evaluate(PUT_ON_CLIPBOARD, {"text/plain": text} | ({"text/html": html} if html else {}))
    page.locator("#chat").press("ControlOrMeta+v")


def copy_with(page, button):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("button", name="Copied").last).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def try_example(page, name):
    page.get_by_role("button", name=f"Try a {name} example").click()


def expect_score(page, score):
    expect(page.locator(".score")).to_have_text(f"{score} / 100")


def test_a_student_goes_from_the_prompt_to_a_passing_follow_up(page, rubric, submissions):
    flawed, good = ((submissions / f"{name}-copy-button.md").read_text("utf-8") for name in ("flawed", "good"))
    prompt = copy_with(page, "Copy the prompt")
    assert prompt == rubric.prompt
    chat = f"You: {prompt}\n\nClaude: {flawed}"
    paste(page, chat)
    expect_score(page, 50)
    follow_up = copy_with(page, "Copy the follow-up")
    assert "which factor cancels" in follow_up
    page.get_by_role("link", name="paste the whole chat again").click()
    longer = f"{chat}\n\nYou: {follow_up}\n\nClaude: {good}"
    paste(page, longer)
    expect_score(page, 100)
    expect(page.locator("#chat")).to_have_value(longer)
    expect(page.get_by_role("button", name="Copy the follow-up")).to_have_count(0)


def test_copying_works_over_plain_http_where_there_is_no_clipboard_api(page, rubric):
    page.evaluate("navigator.clipboard.writeText = undefined")
    assert copy_with(page, "Copy the prompt").strip() == rubric.prompt


def test_a_paste_uses_the_html_that_keeps_the_math_until_the_text_is_edited(page, submissions):
    paste(page, "Only the flattened text.", (submissions / "good-clipboard.html").read_text("utf-8"))
    expect_score(page, 100)
    expect(page.locator("#status")).to_contain_text("formulas and tables kept")
    page.locator("#chat").press("x")
    page.locator("#chat").press("Control+Enter")
    expect_score(page, 0)


def test_a_real_copy_of_a_chat_page_keeps_its_math(page, submissions):
    chat = page.context.new_page()
    chat.goto((submissions / "flawed-saved.html").as_uri())
    chat.keyboard.press("ControlOrMeta+a")
    chat.keyboard.press("ControlOrMeta+c")
    page.bring_to_front()
    page.locator("#chat").press("ControlOrMeta+v")
    expect_score(page, 50)
    expect(page.locator(".transcript mfrac").first).to_be_attached()


def test_a_paste_that_holds_latex_is_taken_as_text(page, good):
    paste(page, good, "<table><tr><td>Only a table</td></tr></table>")
    expect_score(page, 100)


def test_a_paste_into_earlier_text_is_added_to_it(page, good):
    start, end = good.split("## 4.")
    page.locator("#chat").fill(start)
    paste(page, f"## 4.{end}")
    expect_score(page, 100)


def test_a_file_can_be_chosen(page, submissions):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(submissions / "flawed-word.docx")
    expect_score(page, 50)
    expect(page.locator("#status")).to_contain_text("flawed-word.docx")


def test_a_file_can_be_dropped(page, good):
    files = page.evaluate_handle(
        "text => { const held = new DataTransfer(); held.items.add(new File([text], 'chat.md')); return held }", good
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": files})
    expect_score(page, 100)


def test_the_keyboard_goes_from_a_criterion_to_its_quotes_and_back(page):
    page.set_viewport_size({"width": 360, "height": 640})
    try_example(page, "passing")
    criterion = page.get_by_role("button", name="Route for the large scores")
    criterion.press("Enter")
    quote = page.locator("mark:focus")
    expect(quote).to_contain_text("Only the shifted route")
    expect(quote).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("Escape")
    expect(criterion).to_be_focused()
    expect(page.locator("mark.chosen")).to_have_count(0)


def test_next_steps_through_a_criterions_quotes(page):
    try_example(page, "passing")
    page.get_by_role("button", name="Cancelling factor named").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#quote-bar")).to_contain_text("quote 2 of")
    expect(page.locator("mark:focus")).to_be_in_viewport()


def test_an_instructor_sets_other_scores_in_the_link(page):
    page.get_by_text("For instructors").click()
    page.get_by_label("Scores", exact=True).fill("2, -1, 1.5")
    page.get_by_role("button", name="Set the numbers").click()
    expect(page.locator("#prompt")).to_contain_text("[2, -1, 1.5]")
    try_example(page, "passing")
    expect_score(page, 100)


def test_a_chat_on_other_scores_can_be_checked_against_them(tab, address, good):
    tab.goto(f"{address}?scores=2,-1,1.5")
    paste(tab, good)
    expect(tab.locator(".outcome")).to_contain_text("Not graded")
    tab.get_by_role("button", name="Check it against").click()
    expect_score(tab, 100)
    expect(tab.locator("#status")).to_contain_text("not those that this page sets")


def test_each_error_says_what_to_do_and_loses_nothing(page):
    alert = page.get_by_role("alert")
    page.get_by_role("button", name="Check").click()
    expect(alert).to_contain_text("Paste the chat or choose a file")
    large = {"name": "all.json", "mimeType": "text/plain", "buffer": b" " * (limits.REQUEST_BYTES + 1)}
    page.locator("#file").set_input_files(large)
    expect(alert).to_contain_text("over the limit")
    page.route("**/api/grade*", lambda route: route.abort())
    paste(page, "My chat")
    expect(alert).to_contain_text("The server did not answer")
    expect(page.locator("#chat")).to_have_value("My chat")


def test_markup_in_a_reply_is_shown_as_text(page, good):
    paste(page, good + "\n\n<b id=mine>bold?</b> $\\text{<i id=mine>}$")
    expect(page.locator(".transcript")).to_contain_text("<b id=mine>bold?</b>")
    expect(page.locator("#mine")).to_have_count(0)
