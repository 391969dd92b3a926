import pytest

from crib.api.routes import ROUTES
from crib.web.app import STATIC

KEY = "0123456789abcdef" * 2
FILES = ["/", *(f"/{p.relative_to(STATIC).as_posix()}" for p in STATIC.rglob("*") if p.is_file())]
EVERYTHING = [
    *(("GET", path) for path in [*FILES, "/nothing", "/api/nothing"]),
    *ROUTES,
]


@pytest.mark.parametrize(
    "host",
    ["crib.example", "127.0.0.1.example:8121", "localhost:1@crib.example", "localhost:x", ""],
)
def test_another_name_for_this_computer_is_refused(client, host):
    for method, path in EVERYTHING:
        response = client.request(method, path, headers={"host": host})
        assert response.status_code == 403
        assert "address that it printed" in response.text


@pytest.mark.parametrize("host", ["127.0.0.1:8121", "localhost:8121", "LocalHost"])
def test_the_page_may_ask_by_either_of_its_own_names(client, host):
    headers = {"host": host, "origin": f"http://{host.lower()}", "sec-fetch-site": "same-origin"}
    assert client.get("/api/reports", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://crib.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_site_cannot_use_the_api(client, headers):
    for method, path in EVERYTHING:
        if path.startswith("/api/"):
            response = client.request(method, path, headers=headers)
            assert response.status_code == 403
            assert response.json() == {"error": "That request came from another site."}


def test_a_link_from_another_site_opens_the_page(client):
    assert client.get("/", headers={"sec-fetch-site": "cross-site"}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/reports", "/api/nothing", "/nothing"])
def test_every_answer_forbids_inline_code_framing_and_sniffing(client, path):
    headers = client.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["cache-control"] == ("no-store" if "/api/" in path else "no-cache")
    assert "set-cookie" not in headers


def test_the_page_is_compressed_and_sent_only_when_it_has_changed(client):
    largest = max(STATIC.rglob("*.js"), key=lambda path: path.stat().st_size)
    path = largest.relative_to(STATIC).as_posix()
    first = client.get(path)
    assert first.content == largest.read_bytes()
    assert first.headers["content-encoding"] == "gzip"
    assert first.headers["content-type"].startswith("text/javascript")
    again = client.get(path, headers={"if-none-match": first.headers["etag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("path", ["/%2e%2e/app.py", "/..%2fapp.py", "/a%00.js", "/" + "a" * 5000])
def test_only_the_pages_own_files_are_served(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert response.json() == {"error": "There is nothing at that address."}


@pytest.mark.parametrize("offer", ["", "?key=", "?key=é", f"?key={KEY[:-1]}", f"?key={KEY}0"])
def test_nothing_is_served_without_the_key(open_client, offer):
    client = open_client(key=KEY)
    for method, path in EVERYTHING:
        response = client.request(method, path + offer, headers={"cookie": "crib-key-8121=wrong"})
        assert response.status_code == 403
        assert "needs its key" in response.text and len(response.text) < 120
        assert "set-cookie" not in response.headers


def test_the_link_is_needed_only_once(open_client):
    client = open_client(key=KEY)
    assert "HttpOnly" in client.get(f"/?key={KEY}").headers["set-cookie"]
    assert {client.get(path).status_code for path in [*FILES, "/api/reports"]} == {200}


def test_the_key_does_not_excuse_another_site(open_client):
    response = open_client(key=KEY).get(f"/api/reports?key={KEY}", headers={"origin": "null"})
    assert response.status_code == 403


def test_the_home_address_is_a_name_only_when_it_is_served(open_client):
    headers = {"host": "192.168.1.20:8121"}
    tablet = open_client(key=KEY, address="192.168.1.20")
    assert tablet.get(f"/?key={KEY}", headers=headers).status_code == 200
    assert open_client().get("/", headers=headers).status_code == 403
