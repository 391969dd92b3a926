"""A game that waits, on a real host. Chromium never subscribes to a push service."""

import json

import pytest
from playwright.sync_api import expect

from tests.serving import host

POST = """([path, body]) => fetch(`api/${path}`, {
  method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body),
}).then((reply) => reply.json())"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTICES = """async () => {
  const registration = await navigator.serviceWorker.ready;
  for (;;) {
    const shown = await registration.getNotifications();
    if (shown.length) return shown.map(({ body, data }) => [body, data.game]);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""


@pytest.fixture
def hosting(home):
    with host(home) as server:
        yield server


def post(page, path, **body):
    return page.evaluate(POST, [path, body])


def test_a_waiting_game_shows_at_another_table_and_after_a_hidden_tab_or_a_503(
    hosting, open_page, axe, console_errors
):
    ann, bob = open_page(hosting.url, "phone"), open_page(hosting.url)
    made = post(ann, "tables", name="Ann")
    ann.goto(f"{hosting.url.rstrip('/')}/#/game/{post(ann, 'table/sit')['game']}")
    with ann.expect_response("**/api/events"):
        ann.reload()
    ann.evaluate("navigator.setAppBadge = async (count) => { window.badge = count }; null")
    with ann.expect_event("requestfailed", lambda request: request.url.endswith("/api/events")):
        ann.evaluate(SET_HIDDEN, True)
    post(bob, "tables/join", invite=made["invite"], name="Bob")
    ann.route("**/api/tables", lambda route: route.fulfill(status=503, body="No server"), times=1)
    ann.evaluate(SET_HIDDEN, False)
    expect(ann.locator("#offline")).to_contain_text("Crib is not answering")
    way = ann.get_by_role("link", name="It is your turn with Bob.")
    expect(way).to_be_visible()
    assert "503" in console_errors.pop()
    assert ann.evaluate("[badge, document.documentElement.scrollHeight - innerHeight]") == [1, 0]
    axe(ann)
    way.tap()
    expect(ann.locator(".standing")).to_contain_text("Bob")
    expect(way).to_have_count(0)


def test_the_page_can_be_installed_and_its_worker_shows_a_notice(hosting, open_page):
    page = open_page(hosting.url, "phone", permissions=["notifications"])
    scope = page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)")
    tools, found = page.context.new_cdp_session(page), []
    assert tools.send("Page.getAppManifest")["manifest"]["startUrl"] == scope
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    tools.send("ServiceWorker.enable")
    while not found:
        page.wait_for_timeout(20)
    message = {"game": 7, "words": "It is your turn with Bob.", "waiting": 1}
    to = {"origin": scope.rstrip("/"), "registrationId": found[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(message)})
    assert page.evaluate(NOTICES) == [["It is your turn with Bob.", 7]]
