import shutil
import threading
from contextlib import contextmanager

import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright

from grader.web.server import address_of, create_server, listen

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=20_000)


@contextmanager
def _serving(rubric):
    with listen("127.0.0.1", 0) as listener:
        server = create_server(rubric)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def serving():
    """`with serving(rubric) as address`"""
    return _serving


@pytest.fixture(scope="module")
def address(rubric):
    with _serving(rubric) as address:
        yield address


@pytest.fixture
def client(address):
    with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


# Not for the session: Playwright keeps an event loop running, which would get in the way of other tests.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.skip(f"The browser tests need Chromium: none of {', '.join(BROWSERS)} is on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def tab(browser):
    """A tab that fails the test on a script's error, a breach of the content policy, or a request to another site."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", problems.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
        page.on(
            "request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "file:")) or problems.append(sent.url)
        )
        yield page
    assert problems == []
