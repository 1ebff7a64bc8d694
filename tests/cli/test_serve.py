import re
import signal
import socket
import subprocess
import sys

import httpx2
import pytest
import uvicorn


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process.")
def test_it_serves_on_loopback_leaves_no_trace_and_stops_at_ctrl_c(tmp_path, submissions):
    command = [sys.executable, "-m", "grader", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            document = (submissions / "good-word.docx").read_bytes()
            assert httpx2.post(f"{address}api/grade", content=document, trust_env=False, timeout=60).json()["passed"]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("", 0)
    assert list(tmp_path.iterdir()) == []


def test_it_names_the_rubric_that_it_serves(run, monkeypatch):
    monkeypatch.setattr(uvicorn.Server, "run", lambda _server, _sockets: None)
    result = run("serve", "--port", 0, "--rubric", "scores-into-chances-light")
    assert "Scores Into Chances (light) at http://127.0.0.1:" in result.stderr


def test_a_port_in_use_gets_a_clear_error(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "Try another --port" in result.stderr
