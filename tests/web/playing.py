"""Playing through the routes."""


def choose(client, **settings):
    for name, value in settings.items():
        response = client.post("/api/settings/choose", json={"name": name, "value": value})
        assert response.status_code == 200, response.text


def play_until(client, ask):
    """Sit down at the usual game, and play it up to that prompt."""
    return answer_until(client, sit(client), ask)


def sit(client, **wish):
    response = client.post("/api/table/sit", json=wish)
    assert response.status_code == 200, response.text
    return response.json()


def last_seen(view):
    return {name: view[name] for name in ("game", "version", "holder") if view[name] is not None}


def next_answer(view):
    """A legal answer's body."""
    prompt, seen = view["prompt"], last_seen(view)
    if prompt["ask"] == "toss":
        return seen | {"cards": view["frames"][-1]["hand"][: view["rules"]["tossed"]]}
    if prompt["ask"] in ("claim", "call"):
        return seen | {"points": int(prompt["ask"] == "claim")}
    return seen | {"cards": prompt["playable"][:1]}


def answer(client, view, path="answer", **body):
    """The next view. With no `body`, an answer is any that is legal."""
    body = next_answer(view) if path == "answer" and not body else last_seen(view) | body
    response = client.post(f"/api/table/{path}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def answer_until(client, view, ask):
    while view["prompt"]["ask"] != ask:
        view = answer(client, view)
    return view


def look_again(client, view):
    return client.get("/api/table", params=last_seen(view)).json()


def held(view):
    """The cards of the hand that are neither tossed nor played."""
    frame = view["frames"][-1]
    gone = {*frame["tossed"], *(card for _, card in frame["plays"])}
    return [card for card in frame["hand"] if card not in gone]


def whole_log(client, game=1):
    (frame,) = client.get("/api/table", params={"game": game}).json()["frames"]
    return frame["log"]


def report(client, name, **query):
    response = client.get("/api/report", params={"name": name, **query})
    assert response.status_code == 200, response.text
    return response.json()


def facts(drawn):
    """A report's facts, by label."""
    return dict(row for each in drawn["blocks"] if each["kind"] == "facts" for row in each["rows"])


def verbatim(drawn):
    """A report's paragraphs that are for copying."""
    return [block["text"] for block in drawn["blocks"] if block.get("tone") == "verbatim"]


def games_played(career):
    """How many finished games a report of a career counts."""
    first_word = facts(career).get("Games", "none").split()[0]
    return 0 if first_word == "none" else int(first_word)
