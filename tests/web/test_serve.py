"""`crib serve` itself. Every server here is on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from types import SimpleNamespace

import httpx2
import ifaddr
import pytest
import segno

from crib.core.errors import CribError
from crib.web import server
from crib.web.network import home_address, network_key, qr_code
from tests.serving import Server

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


@pytest.fixture
def bound(monkeypatch):
    """Where the command listened. It stops at once, in place of serving."""
    places = []

    def run(app, listener):
        places.append(listener.getsockname())

    monkeypatch.setattr("crib.cli.serve.run", run)
    return places


def test_it_listens_on_loopback_and_opens_the_link_that_it_prints(crib, bound, monkeypatch):
    opened, links = threading.Event(), []
    monkeypatch.setattr(webbrowser, "open", lambda link: [links.append(link), opened.set()])
    status, out, _ = crib("serve", "--port", 0)
    ((address, port),) = bound
    assert (status, address) == (0, "127.0.0.1")
    assert opened.wait(10)
    assert links == [f"http://127.0.0.1:{port}/"] and links[0] in out


def test_it_takes_another_port_if_the_usual_one_is_busy(crib, bound, busy_port, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORT", busy_port)
    outcomes = [crib("serve", "--no-browser") for _ in range(2)]
    assert [outcome.status for outcome in outcomes] == [0, 0]
    assert bound[0] == bound[1] and bound[0][1] != busy_port


def test_a_busy_port_that_was_asked_for_is_refused(crib, busy_port):
    status, _, err = crib("serve", "--port", busy_port)
    assert status == 2
    assert err == f"crib: port {busy_port} is in use; choose another, or leave out --port\n"


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--port", 70000, "--port"),
        ("--opponent", "nobody", "nobody"),
        ("--address", "kitchen", "not an address"),
    ],
)
def test_a_bad_option_is_one_line_and_no_link(crib, bound, option, value, cause):
    status, out, err = crib("serve", "--no-browser", "--port", 0, option, value)
    assert (status, out, bound) == (2, "", [])
    assert cause in err and err.count("\n") == 1


@pytest.mark.exhaustive
@posix_only
def test_ctrl_c_stops_it_cleanly_though_a_request_is_unfinished():
    command = [sys.executable, "-m", "crib", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            link = httpx2.URL(process.stdout.readline().split()[-1])
            with socket.create_connection((link.host, link.port)) as upload:
                upload.send(
                    b"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
                )
                assert httpx2.get(link, trust_env=False).status_code == 200
                process.send_signal(signal.SIGINT)
                out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, err) == (0, "")
    assert out.endswith("Your game is saved.\n")


@pytest.mark.exhaustive
def test_a_tablet_carries_on_after_a_restart_until_the_key_is_renewed(home):
    with Server(home, "--address", "127.0.0.1") as table, httpx2.Client(trust_env=False) as tablet:
        assert tablet.get(table.url).status_code == 403
        assert tablet.get(table.link).status_code == 200
        table.kill()
        table.start()
        assert tablet.get(f"{table.url}/api/reports").status_code == 200
        table.kill()
        table.options.append("--new-key")
        table.start()
        assert tablet.get(f"{table.url}/api/reports").status_code == 403
        assert tablet.get(table.link).status_code == 200


def test_the_printed_code_is_the_printed_link(crib, bound):
    out = crib("serve", "--no-browser", "--port", 0, "--address", "127.0.0.1").out
    link = re.search(r"http://\S+\?key=[0-9a-f]{32}", out)[0]
    lines = [line for line in out.splitlines() if line.startswith(("█", "▀"))]
    dark = [[mark not in lit for mark in line] for line in lines for lit in ("█▀", "█▄")]
    wanted = [list(map(bool, row)) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    assert dark[: len(wanted)] == wanted


def test_a_terminal_without_blocks_gets_the_code_in_spaces():
    drawn = qr_code("http://127.0.0.1/", encoding="ascii", colour=True)
    assert drawn.isascii() and drawn.count("\n") == 25


def test_each_folder_has_its_own_key_and_a_damaged_one_is_replaced(tmp_path):
    first = network_key(tmp_path / "a")
    assert network_key(tmp_path / "a") == first != network_key(tmp_path / "b")
    (tmp_path / "a" / "network.key").write_text("")
    assert len(network_key(tmp_path / "a")) == len(first)


@posix_only
def test_other_accounts_cannot_read_the_key(tmp_path):
    network_key(tmp_path)
    assert (tmp_path / "network.key").stat().st_mode & 0o077 == 0


def with_adapters(monkeypatch, **addresses):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_home_network_is_preferred_to_a_virtual_one(monkeypatch):
    with_adapters(
        monkeypatch, lo="127.0.0.1", virbr0="192.168.122.1", v6=("::1", 0, 0), wlan0="10.0.0.7"
    )
    assert home_address() == "10.0.0.7"


def test_no_home_network_is_said_plainly(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", eth0="203.0.113.5")
    with pytest.raises(CribError, match="not on a home network"):
        home_address()


@pytest.mark.parametrize("address", ["0.0.0.0", "11.22.33.44"])
def test_the_internet_is_never_served(address):
    with pytest.raises(CribError, match="not an address on a home network"):
        home_address(address)
