import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import httpx2
import pytest

from grader import grade, limits, load_rubric
from grader.web import lanes

LIGHT = "scores-into-chances-light"


def test_the_api_gives_what_the_library_gives(client, flawed):
    response = client.post("/api/grade", json={"id": "mine", "text": flawed})
    assert response.json() == grade(flawed, id="mine").model_dump(mode="json")
    assert response.headers["cache-control"] == "no-store"


def test_a_case_is_graded_with_offsets_into_its_messages(client, case_line):
    case = json.loads(case_line("one"))
    result = client.post("/api/grade", json=case).json()
    quote = result["criteria"][0]["evidence"][0]
    assert (result["id"], result["score"]) == ("one", 100)
    assert case["messages"][quote["turn"]]["content"][quote["start"] : quote["end"]] == quote["quote"]


@pytest.mark.parametrize("name", ["good.md", "good-word.docx", "good-clipboard.html"])
def test_a_file_is_taken_as_the_body_or_in_a_form(client, submissions, name):
    content = (submissions / name).read_bytes()
    assert client.post("/api/grade", content=content).json()["score"] == 100
    result = client.post("/api/grade", files={"file": (name, content)}).json()
    assert (result["id"], result["score"]) == (name, 100)


def test_a_forms_text_field_is_graded(client, good):
    assert client.post("/api/grade", files={"text": (None, good)}).json()["score"] == 100
    assert client.post("/api/grade", data={"text": good}).json()["score"] == 100


def test_what_cannot_be_graded_has_a_message_and_no_score(client):
    result = client.post("/api/grade", json={"text": " "}).json()
    assert (result["status"], result["score"]) == ("unreadable", None)
    assert "empty" in result["message"]


def test_scores_and_rubric_come_from_the_query_or_the_body(client, case_line):
    case = json.loads(case_line("one"))
    by_query = client.post(f"/api/grade?scores=2,-1,1.5&rubric={LIGHT}", json=case).json()
    by_body = client.post("/api/grade", json=case | {"params": {"scores": [2, -1, 1.5]}, "rubric": LIGHT}).json()
    assert by_query == by_body
    assert (by_body["rubric"], by_body["params"]["scores"]) == (LIGHT, [2, -1, 1.5])


@pytest.mark.parametrize(
    ("request_parts", "cause"),
    [
        ({"json": {}}, "either text or messages"),
        ({"json": {"text": 3}}, "text: "),
        ({"json": {"messages": [{"role": "assistant"}]}}, "messages[0].content"),
        ({"json": {"text": "x", "params": {"scores": "high"}}}, "params.scores"),
        ({"json": {"text": "x", "rubric": f"rubrics/{LIGHT}.toml"}}, "rubric: expected one of"),
        ({"content": "{", "headers": {"content-type": "application/json"}}, "Invalid JSON"),
        ({"content": "x", "headers": {"content-type": "multipart/form-data"}}, "form cannot be read"),
        ({"content": "x", "headers": {"content-type": "multipart/form-data; boundary=b"}}, "form cannot be read"),
        ({"files": {"upload": b"x"}}, "file or text"),
        ({"content": "x", "params": {"scores": "1,two"}}, "scores: expected numbers"),
    ],
)
def test_a_wrong_request_is_told_its_cause(client, request_parts, cause):
    response = client.post("/api/grade", **request_parts)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["declared", "chunked"])
def test_a_body_over_the_limit_is_refused(client, send):
    response = client.post("/api/grade", content=send(b"x" * (limits.REQUEST_BYTES + 1)))
    assert response.status_code == 413
    assert "5 MB" in response.json()["detail"]


def test_an_upload_that_is_broken_off_is_not_an_error_of_the_server(serving, rubric, capfd):
    with serving(rubric) as address:
        with socket.create_connection(("127.0.0.1", httpx2.URL(address).port)) as connection:
            connection.sendall(b"POST /api/grade HTTP/1.1\r\nHost: here\r\nContent-Length: 99\r\n\r\nhalf")
        assert httpx2.get(address, trust_env=False).status_code == 200
    assert "Traceback" not in capfd.readouterr().err


def test_a_slow_request_holds_up_no_other(client, good, monkeypatch):
    started, released, answer = threading.Event(), threading.Event(), lanes.answer

    def answer_slowly(submission, *rest):
        if submission.name == "slow":
            started.set()
            released.wait(60)
        return answer(submission, *rest)

    monkeypatch.setattr(lanes, "answer", answer_slowly)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(client.post, "/api/grade", json={"id": "slow", "text": good})
        started.wait(60)
        assert client.post("/api/grade", json={"text": good}).json()["score"] == 100
        assert not slow.done()
        released.set()
    assert slow.result().json()["score"] == 100


def test_a_document_that_takes_too_long_is_stopped(client, submissions, monkeypatch):
    monkeypatch.setattr(lanes, "SLOWEST_SECONDS", 0)
    response = client.post("/api/grade", content=(submissions / "good-print.pdf").read_bytes())
    assert response.status_code == 503
    assert "as text" in response.json()["detail"]


def test_openapi_describes_the_request_the_result_and_the_limit(client):
    description = client.get("/openapi.json").json()
    operation = description["paths"]["/api/grade"]["post"]
    assert "text" in operation["requestBody"]["content"]["application/json"]["schema"]["properties"]
    assert {"format", "scores", "rubric"} <= {parameter["name"] for parameter in operation["parameters"]}
    assert "5 MB" in operation["responses"]["413"]["description"]
    assert "score" in description["components"]["schemas"]["Report"]["properties"]


@pytest.mark.parametrize("query", ["scores=2,-1,1.5", "scores=[2, −1, 1.5]&utm_source=mail"])
def test_the_page_takes_its_scores_from_the_link(client, query):
    assert "Take the scores [2, -1, 1.5]." in client.get(f"/?{query}").text


@pytest.mark.parametrize(("query", "cause"), [("scores=<b>", "got '<b>'"), ("scores=1", "at least 2")])
def test_a_wrong_link_gets_a_page_that_says_why(client, query, cause):
    response = client.get(f"/?{query}")
    assert response.status_code == 400
    assert cause in unescape(response.text)
    assert "<b>" not in response.text


def test_the_page_sets_the_exercise_that_is_served(serving):
    with serving(load_rubric(LIGHT, {"scores": [1, 2, 3]})) as address:
        assert "Take the scores [1, 2, 3]." in httpx2.get(f"{address}?rubric={LIGHT}", trust_env=False).text


def test_the_wrong_file_gets_a_message_and_no_score(client, submissions):
    causes = {
        "a gradebook": (submissions / "canvas-gradebook-export.csv").read_bytes(),
        "8 students": (submissions / "canvas-submissions.zip").read_bytes(),
    }
    for cause, content in causes.items():
        result = client.post("/api/grade", files={"file": ("mine", content)}).json()
        assert result["score"] is None
        assert cause in result["message"]


def test_the_page_says_that_an_essay_may_be_the_wrong_file(client):
    assert "wrong file" in client.post("/api/grade?format=html", json={"text": "I went to the coast."}).text
