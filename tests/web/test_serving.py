"""What the server answers and refuses."""

import errno
import http.client
import re
import shutil
import socket
import threading
from contextlib import closing

import pytest
from playwright.sync_api import expect

from ladeca import LadecaError
from ladeca_app.web.activity import Activity, Report
from ladeca_app.web.guard import Access
from ladeca_app.web.server import serve
from web.running import Server, tiles

DEBUGGING = {
    **dict.fromkeys(["FLASK_DEBUG", "DASH_DEBUG", "DASH_UI", "dash_hot_reload", "DASH_SERVE_DEV_BUNDLES"], "true"),
    "DASH_URL_BASE_PATHNAME": "/elsewhere/",
    "DASH_ASSETS_EXTERNAL_PATH": "/elsewhere/",
    "HOST": "0.0.0.0",
}


def ask(server, path, method="GET", body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        response.content = response.read()
        return response


@pytest.fixture(scope="module")
def locked(tmp_path_factory, original):
    """A server that demands its token, started where a developer has left her settings."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in DEBUGGING.items():
            patch.setenv(name, value)
        with Server(shutil.copytree(original, tmp_path_factory.mktemp("locked") / "drawn.ladeca"), "--token") as server:
            patch.undo()
            server.cookie = ask(server, server.link.removeprefix(server.url[:-1])).headers["Set-Cookie"]
            yield server


@pytest.mark.parametrize("path", ["/", "/_dash-layout", "/assets/main.mjs"])
def test_only_its_own_host_names_are_answered(server, path):
    assert ask(server, path, Host=f"localhost:{server.port}").status == 200
    assert ask(server, path, Host=f"other.invalid:{server.port}").status == 400


@pytest.mark.parametrize("origin", [{"Origin": "http://other.invalid"}, {"Origin": "http://127.0.0.1:1"}, {}])
def test_changes_from_other_pages_are_refused(server, origin):
    assert ask(server, "/_dash-update-component", "POST", "{}", **origin).status == 403


@pytest.mark.parametrize("path", ["/", "/vocabulary", "/compare?b=in%3Delsewhere"])
def test_other_sites_can_neither_load_from_the_app_nor_open_it(server, path):
    for site in ("cross-site", "same-site"):  # another port of this computer is the same site
        assert ask(server, path, **{"Sec-Fetch-Site": site}).status == 403


@pytest.mark.parametrize(
    ("address", "secret"),
    [("127.0.0.1", False), ("127.0.0.2", False), ("::1", False), ("0.0.0.0", True), ("::", True), ("192.0.2.7", True)],
)
def test_any_address_but_loopback_gets_a_new_token(address, secret):
    tokens = {Access.to(address, address).token for _ in range(2)}
    assert [len(token or "") for token in tokens] == ([32, 32] if secret else [0])


def test_a_shared_server_knows_its_own_names():
    named, everywhere = Access.to("Prints.invalid", "192.0.2.7"), Access.to("0.0.0.0", "0.0.0.0")
    names = ["prints.invalid", "192.0.2.7", "192.0.2.8", socket.gethostname().lower(), "192.0.2.7.other.invalid", ""]

    assert [named.answers(name) for name in names] == [True, True, False, False, False, False]
    assert [everywhere.answers(name) for name in names] == [False, True, True, True, False, False]
    assert named.link(80) == f"http://prints.invalid:80/?token={named.token}"
    assert Access.to("::1", "::1").link(80) == "http://[::1]:80/"


def test_without_the_token_nothing_is_served(locked, art):
    name, token = locked.cookie.partition(";")[0].split("=")
    bundle = re.search(r'/_dash-component-suites/[^"]+', ask(locked, "/", Cookie=f"{name}={token}").content.decode())
    picture = f"/pictures/{art.images[0].id}/thumbnail"
    for path in ("/", "/words", "/_dash-layout", "/assets/main.mjs", bundle[0], picture, "/explorer/selection"):
        assert ask(locked, path, Cookie=f"{name}={token}").status == 200
        assert ask(locked, path).status == 403
        for wrong in ("", token[:-1], token + "x", "%C3%A9%FF"):
            assert ask(locked, f"{path}?token={wrong}", Cookie=f"{name}={wrong}").status == 403
    for path in ("/_dash-update-component", "/vocabulary"):
        assert ask(locked, path, "POST", "{}", Origin=locked.url[:-1]).status == 403
        assert ask(locked, path, "POST", "{}", Origin="http://other.invalid", Cookie=f"{name}={token}").status == 403


def test_the_link_opens_the_app_and_leaves_no_token_to_copy(locked, page):
    page.goto(locked.url)
    expect(page.get_by_text("opens only with its link")).to_be_visible()

    page.goto(locked.link)

    expect(tiles(page).first).to_be_visible()
    assert (page.url, page.evaluate("document.cookie")) == (locked.url, "")


def test_no_variable_switches_debugging_on(locked):
    page = ask(locked, "/", Cookie=locked.cookie.partition(";")[0]).content.decode()

    assert '"ui":false' in page
    assert not re.search("hot_reload|elsewhere|dash_renderer[^/]*dev", page)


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


@pytest.mark.parametrize("port", [None, 8050])
def test_an_address_of_another_computer_is_named(art, port, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(LadecaError, match="7” is not a name or an address of this computer"):
        serve(art, host="192.0.2.7", port=port, open_browser=False, announce=print)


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
