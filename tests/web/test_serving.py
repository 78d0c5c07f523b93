"""What the server answers and refuses. These need no browser."""

import http.client
import socket
import threading
from contextlib import closing

import pytest

from ladeca import LadecaError
from ladeca_app.web.activity import Activity, Report
from ladeca_app.web.server import serve


def ask(server, path, method="GET", body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        response.read()
        return response


@pytest.mark.parametrize("path", ["/", "/_dash-layout", "/assets/main.mjs"])
def test_only_its_own_host_names_are_answered(server, path):
    assert ask(server, path, Host=f"localhost:{server.port}").status == 200
    assert ask(server, path, Host=f"other.invalid:{server.port}").status == 400


@pytest.mark.parametrize("origin", [{"Origin": "http://other.invalid"}, {"Origin": "http://127.0.0.1:1"}, {}])
def test_changes_from_other_pages_are_refused(server, origin):
    assert ask(server, "/_dash-update-component", "POST", "{}", **origin).status == 403


def test_the_page_may_load_from_its_own_host_only(server):
    policy = ask(server, "/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe-eval" not in policy


@pytest.mark.parametrize("kind", ["thumbnail", "view"])
def test_pictures_are_served_by_id_only(server, art, kind):
    assert ask(server, f"/pictures/{art.image('disc-0.png').id}/{kind}").headers["Content-Type"] == "image/jpeg"
    assert ask(server, f"/pictures/disc-0.png/{kind}").status == 404


def test_a_port_in_use_is_named(art):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(LadecaError, match=f"Port {port} is in use"):
            serve(art, port=port, open_browser=False, announce=print)


def test_a_job_runs_alone_and_keeps_its_report_when_stopped():
    activity, started = Activity(), threading.Event()

    def endless(progress):
        while True:
            progress("Counting", 1, 2)
            started.set()

    activity.start("Starting", lambda progress: Report(["Added 3."], [("torn.jpg", "It is damaged.")]), endless)
    started.wait()
    assert activity.status.stage == "Counting"
    with pytest.raises(LadecaError, match="still busy"):
        activity.start("Another", lambda progress: None)
    activity.finish()

    assert not activity.status.stage
    assert activity.status.report.sentences[:2] == ["Added 3.", "Stopped."]
    assert activity.status.report.skipped == [("torn.jpg", "It is damaged.")]


def test_a_failed_job_reports_its_reason():
    def fail(progress):
        raise LadecaError("The catalogue has no rows.")

    activity = Activity()
    activity.start("Starting", fail)
    activity.finish()

    assert activity.status.report == Report(["The catalogue has no rows."], failed=True)
