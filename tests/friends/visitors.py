"""People at a host, each with cookies of their own."""

import re

from tests.web.playing import facts, next_answer


class Visitor:
    def __init__(self, server):
        """`server` has `request`, as an HTTP client does."""
        self.server, self.cookies, self.game = server, {}, None

    def ask(self, method, path, headers=(), **options):
        jar = {"cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        response = self.server.request(method, path, headers=jar | dict(headers), **options)
        for line in response.headers.get_list("set-cookie"):
            name, _, value = line.partition(";")[0].partition("=")
            self.cookies[name] = value
        return response

    def get(self, path, status=200, **query):
        return self._checked(self.ask("GET", f"/api/{path}", params=query), status)

    def post(self, path, status=200, **body):
        return self._checked(self.ask("POST", f"/api/{path}", json=body), status)

    def view(self):
        return self.get("table", game=self.game)

    def answer(self, view=None, status=200):
        return self.post("table/answer", status, **next_answer(view or self.view()))

    def career(self):
        return self.get("report", name="career")

    def wins(self):
        return int(re.search(r"(\d+) won", facts(self.career())["Games"])[1])

    def move(self):
        """Answer the prompt, and return whether there was one to answer."""
        view = self.view()
        ask, body = view["prompt"]["ask"], next_answer(view)
        if ask in ("wait", "over"):
            return False
        if ask in ("claim", "call"):
            body["points"] = 2
        self.post("table/answer", **body)
        return True

    @staticmethod
    def _checked(response, status):
        assert response.status_code == status, response.text
        return response.json() if "json" in response.headers["content-type"] else response.text


def play_out(people, until=lambda: False):
    while not until() and any([person.move() for person in people]):  # noqa: C419 (all must move)
        pass
