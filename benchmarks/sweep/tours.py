"""What the sweep asks of each career. Each tour has a fresh copy, and calls related things."""

from benchmarks.sweep.careers import LAST_DAY, PLAYER, RIVAL
from benchmarks.sweep.visits import Visit
from crib.features import REPORTS
from tests.web.playing import next_answer

_ON_A_HOST = "it needs a host, which `benchmarks.hosting` times"
_NO_CAREER = "it reads no career"
NOT_TIMED = {
    "POST /api/tables*": _ON_A_HOST,
    "GET /api/tables/remarks": _ON_A_HOST,
    "POST /api/friends/*": _ON_A_HOST,
    "* /api/guest/*": _ON_A_HOST,
    "POST /api/push/*": _ON_A_HOST,
    "crib host": _ON_A_HOST,
    "crib serve": "it runs until it is stopped, and its routes are timed",
    **{f"crib {name}": _NO_CAREER for name in ("score", "discard", "peg", "seating", "tables")},
    **{f"crib {name}": _NO_CAREER for name in ("match", "bot", "train")},
}
"""Patterns of routes and commands, each with the reason."""

_GAME = 1
"""It is in every career, and in a match. Being the oldest, it is the furthest to search for."""
_PLAIN_SCREENS = """play who players settings reports me rivals learn remarks changes backups clubs
    scorekeeper games games/form table table/choices analyser/tables tables tables/waiting friends
    push""".split()  # noqa: SIM905
_RESULT = {"opponent": RIVAL, "date": str(LAST_DAY), "result": ["121", "97"]}


def _sheet(day: int) -> bytes:
    return f"Date,Opponent,My score,Their score\n2026-07-{day},{RIVAL},121,99\n".encode()


def screens(visit: Visit) -> None:
    for path in _PLAIN_SCREENS:
        visit.get(f"/api/{path}")
    for name in REPORTS:
        visit.get("/api/report", name, name=name, game=_GAME)
    rival = visit.id_of(RIVAL)
    visit.get("/api/rivalry", against=rival)
    visit.get("/api/rivalry", "at one venue", against=rival, venue="link")
    visit.get("/api/games", "mine", mine="true")
    visit.get("/api/games", "oldest", mine="true", before=2)
    visit.get("/api/games", "against", against=rival)
    visit.get("/api/games/page", game=_GAME)
    visit.get("/api/export", "one", game=_GAME)
    visit.get("/api/table/result", game=_GAME)


def table(visit: Visit) -> None:
    def at(view: dict) -> dict:
        return {"game": view["game"], "version": view["version"], "holder": view["holder"]}

    def until(ask: str, view: dict) -> dict:
        while view["prompt"]["ask"] != ask:
            view = visit.post("/api/table/answer", **next_answer(view))
        return view

    visit.post("/api/settings/player", name=PLAYER)
    visit.post("/api/settings/choose", name="pace", value="brisk")
    visit.post("/api/guide/switch", on=False)
    visit.post("/api/table/check", opponent="classic")
    view = until("toss", visit.post("/api/table/sit", opponent="classic", afresh=True))
    view = visit.post("/api/table/hint", **at(view))
    visit.post("/api/table/why-not", **at(view))
    view = visit.post("/api/table/take-back", **at(until("play", view)))
    visit.get("/api/table", "in play", game=view["game"])
    visit.get("/api/play", "with a game in play")
    while view["prompt"]["ask"] != "over":
        answer = next_answer(view)
        view = visit.post("/api/table/answer", **answer)
    visit.note_last_as("POST /api/table/answer that ends the game")
    visit.get("/api/table/result", "just played", game=view["game"])
    visit.post("/api/report/press", name="me", button="analyse")
    view = visit.post("/api/table/sit", note="a match", match="best of 3", afresh=True)
    view = until("over", view)
    visit.post("/api/table/leave-match", game=view["game"])
    view = until("toss", visit.post("/api/table/sit", note="a duplicate", duplicate=_GAME))
    visit.post("/api/table/abandon", **at(view))
    view = visit.post("/api/table/sit", note="counting", counting="gentle", afresh=True)
    while not (view["prompt"]["ask"] == "claim" and view["frames"][-1]["show"]):
        view = visit.post("/api/table/answer", **next_answer(view))
    visit.post("/api/table/pick", **at(view), cards=view["frames"][-1]["show"]["cards"][:2])
    visit.post("/api/guide/read", topic="toss")
    visit.get("/api/table/code", code="086T9-YA32D-K1BTF-GQNB0-9483A-R0MZQ-4S")


def coach(visit: Visit) -> None:
    visit.get("/api/review", game=_GAME)
    visit.get("/api/review", "the last")
    ((move, toss),) = visit.home.db.query(
        "SELECT min(number), action FROM moves WHERE game = ? AND action GLOB 'toss 0*'", _GAME
    )
    visit.get("/api/review/why", game=_GAME, move=move, cards=toss.split()[-1])
    visit.post("/api/analyser", text="5C 5D 6S 7H JH KD", dealer=True)
    visit.post("/api/practice/next", note="daily", daily=True)
    for _ in range(20):  # A drill deals at random until it has a puzzle, so its time varies.
        visit.post("/api/practice/next", note="a drill", habit="lead_five")
    puzzle = visit.post("/api/practice/next", kind="toss")
    visit.post("/api/practice/hint", id=puzzle["id"])
    visit.post("/api/practice/answer", id=puzzle["id"], answer=" ".join(puzzle["hand"][:2]))
    visit.post("/api/analyser/puzzle", id=puzzle["id"])


def remarks(visit: Visit) -> None:
    occasion = visit.get("/api/remarks")["occasions"][0]["name"]
    remark = visit.post("/api/remarks/add", occasion=occasion, text="Well played.")["changed"]
    visit.post("/api/remarks/edit", id=remark, text="Nicely played.")
    for action in ("remove", "restore", "remove", "delete"):
        visit.post(f"/api/remarks/{action}", id=remark)
    visit.post("/api/remarks/restore-all")
    visit.post("/api/remarks/frequency", frequency="off")


def real_cards(visit: Visit) -> None:
    visit.post("/api/games/check", **_RESULT)
    game = visit.post("/api/games/add", **_RESULT)["game"]
    visit.get("/api/games/form", "filled", game=game)
    visit.post("/api/games/amend", **_RESULT | {"result": ["121", "96"]}, game=game, agreed=True)
    record = visit.get("/api/export", "one", game=game).replace("96", "95")
    visit.post("/api/games/correct", game=game, record=record, agreed=True)
    visit.post("/api/scorekeeper/count", text="5C 5D 5S JH 5H")
    kept = visit.post("/api/scorekeeper/start", people=[PLAYER, RIVAL], dealer=0)["id"]
    for tap in range(7):
        visit.post(
            "/api/scorekeeper/taps", id=kept, taps=[{"id": f"t{tap}", "kind": "peg", "points": 18}]
        )
    visit.note_last_as("POST /api/scorekeeper/taps that end the game")
    visit.post("/api/scorekeeper/give-up", id=visit.post("/api/scorekeeper/again", id=kept)["id"])


def corrections(visit: Visit) -> None:
    ((best, _),) = visit.home.db.query(
        "SELECT game, max(best_points) FROM summaries WHERE seat = 0"
    )
    change = visit.post("/api/games/delete", game=best, agreed=True)["change"]
    visit.post("/api/changes/undo", change=change, agreed=True)
    visit.post("/api/players/add", name="Dot")
    visit.post("/api/players/add", note="a namesake", name=RIVAL)
    change = visit.post("/api/players/rename", old="Dot", new="Dora", agreed=True)["change"]
    visit.post("/api/changes/forget", change=change, agreed=True)
    merged = visit.id_of("Cy")
    visit.post("/api/players/merge", old="Cy", new=RIVAL, agreed=True)
    visit.get("/api/rivalry", "after a merger", against=visit.id_of(RIVAL))
    visit.post("/api/players/separate", name=merged)
    visit.post("/api/players/remove", name="Dora", agreed=True)


def clubs(visit: Visit) -> None:
    club = visit.get("/api/clubs")["clubs"][0]["id"]
    visit.get("/api/club", club=club)
    visit.get("/api/night", club=club, day=LAST_DAY)
    visit.get("/api/standings", "night", club=club, day=LAST_DAY)
    visit.get("/api/standings", "season", proportional=True, club=club, season="latest")
    visit.get("/api/standings.csv", proportional=True, club=club, season="latest")
    visit.post("/api/club/rename", club=club, name="Old Peggers")
    visit.post("/api/club/settings", club=club, games=6, qualifying=8)
    visit.post("/api/club/people", club=club, names="Eve")
    eve = visit.id_of("Eve")
    visit.post("/api/club/membership", club=club, person=eve, membership="guest")
    night = {"club": club, "day": "2026-06-09"}
    visit.post("/api/night/newcomers", **night, names="Flo\nGus\nHal\nIvy\nJo")
    visit.post("/api/night/here", **night, person=eve)
    visit.post("/api/night/seat", **night)
    visit.post("/api/night/playing", **night, number=1)
    ((uid, one, other),) = visit.home.db.query(
        """SELECT game, (SELECT uid FROM people WHERE id = one),
            (SELECT uid FROM people WHERE id = other)
        FROM night_tables WHERE one_spread IS NULL ORDER BY number LIMIT 1"""
    )
    visit.post("/api/night/result", **night, table=uid, winner=one, figure="12")
    visit.post("/api/night/clear", **night, table=uid)
    visit.post("/api/night/line", **night, table=uid, person=one, points="2", spread="+12")
    visit.post("/api/night/line", **night, table=uid, person=other, points="0", spread="-11")
    visit.post("/api/night/choose", **night, table=uid, person=one)
    visit.post("/api/night/pair", **night, number=2, person=one, other=other)
    visit.post("/api/night/delete", **night, agreed=True)
    club = visit.post("/api/clubs/start", name="Muggins")["id"]
    visit.post("/api/club/delete", club=club, agreed=True)


def sheets(visit: Visit) -> None:
    """Import one result at a time. `benchmarks.importing` times a long file."""
    visit.post("/api/import/preview", b"{}\n" + _sheet(21))
    visit.post("/api/import/save", b"{}\n" + _sheet(21))
    visit.post("/api/import", _sheet(22))
    sheet = visit.folder / "sheet.csv"
    sheet.write_bytes(_sheet(23))
    visit.run("import --yes", sheet)


def commands(visit: Visit) -> None:
    for name in (
        *("stats", "stats --json", "stats --fairness", "stats --nights", "rivalry", "scout"),
        *(f"rivalry {RIVAL}", "players", "remarks", "practice", "review", "export", "standings"),
        *(f"{name} {_GAME}" for name in ("scorecard", "compare", "challenge", "fingerprint")),
        "play --plain --opponent classic",
        f"games --delete {_GAME} --yes",
        "undo --yes",
        f"players --merge Cy {RIVAL} --yes",
    ):
        visit.run(name)
    visit.run("standings --season latest", proportional=True)


def whole_career(visit: Visit) -> None:
    """Do the work that reads or writes every game. The command and the route share their code."""
    visit.run("games", proportional=True)
    visit.get("/api/games.csv", proportional=True)
    visit.run("export --all", proportional=True)
    file = visit.folder.with_name("all.crib")
    visit.run("backup", file, proportional=True)
    visit.post("/api/backups/note")
    backup = visit.get("/api/backup", proportional=True)
    visit.post("/api/games/add", **_RESULT)
    visit.post("/api/import/check", backup, proportional=True)
    visit.post("/api/import/add", b"[]\n" + backup, proportional=True)
    visit.post("/api/restore/check", backup, proportional=True)
    visit.post("/api/restore", backup, proportional=True)
    copy = visit.get("/api/backups", "with a safety copy")["kept"][0]["name"]
    visit.post("/api/backups/delete", proportional=True, name=copy, agreed=True)
    visit.run("restore --yes", file, proportional=True)


TOURS = {
    tour.__name__: tour
    for tour in (
        *(screens, table, coach, remarks, real_cards, corrections, clubs, sheets),
        *(commands, whole_career),
    )
}
