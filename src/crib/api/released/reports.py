"""A route apiece for what /api/report and /api/table/sit now do."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from crib.api import play
from crib.api.released.game import last_looked_at, on_the_table
from crib.api.reports import report
from crib.api.routing import ConflictError, Data, Routes
from crib.features import Query
from crib.features.career import report as career_words
from crib.features.career.career import load_career
from crib.features.career.shame_report import hall_of_shame
from crib.features.fairness import chance_report, deck_report
from crib.features.new_game.request import NewGame
from crib.features.new_game.waiting import unfinished_game
from crib.features.review.finding import games_waiting
from crib.features.review.habits import ADVICE
from crib.features.scouting import report as scouting
from crib.notation.cards import show_cards
from crib.table.session import Session
from crib.table.settings import TABLE
from crib.table.work import Work
from crib.text.report import Block, Facts, Grid, Hands, Heading, Paragraph, Report

ROUTES = Routes()


@ROUTES.add("GET", "/api/next")
def coming(session: Session) -> Data:
    game, words = unfinished_game(session, [session.player]), play.coming_next(session, NewGame())
    return {"game": game and game.id, "in_match": bool(game and game.match), "coming": words}


@ROUTES.add("POST", "/api/next/duplicate")
def duplicate(session: Session, game: int) -> Data:
    return {"words": play.plan(session, NewGame(duplicate=str(game)))}


@ROUTES.add("POST", "/api/next/challenge")
def accept(session: Session, code: str) -> Data:
    return {"words": play.plan(session, NewGame(challenge=code))}


@ROUTES.add("GET", "/api/game/why")
def why(session: Session, deal: int = 0) -> Data:
    found = report(session, "why", Query(str(deal or ""), last_looked_at(session).id))
    reasons: list[Data] = []
    for block in found.blocks:
        if isinstance(block, Heading):
            reasons.append({"heading": block.text, "blocks": []})
        elif reasons:
            text = "\n".join(_lines([block]))
            reasons[-1]["blocks"].append({"table": not isinstance(block, Paragraph), "text": text})
    return {**found.data, "reasons": reasons}


@ROUTES.add("GET", "/api/game/record")
def record(session: Session) -> Data:
    game = session.game(on_the_table(session).number)
    found = load_career(session.db, session.player, table=game.table, matches=False)
    facts = career_words.record_facts(found)
    return {
        "table": game.table,
        "facts": [fact for fact in facts if fact[0] in career_words.AFTER_A_GAME],
        "replayed": game.setup.replay is not None,
        "coming": play.coming_next(session, NewGame.again(game)),
    }


@ROUTES.add("GET", "/api/scorecard")
def scorecard(session: Session, game: str = "") -> Data:
    return _with_lines(report(session, "scorecard", Query(game)))


@ROUTES.add("GET", "/api/comparison", slow=True)
def comparison(session: Session, game: str = "") -> Data:
    return _with_lines(report(session, "compare", Query(game)))


@ROUTES.add("GET", "/api/challenge")
def challenge(session: Session, game: str = "") -> Mapping[str, Any]:
    return report(session, "challenge", Query(game)).data


@ROUTES.add("GET", "/api/rules")
def rules(session: Session, table: str = "") -> Mapping[str, Any]:
    game = unfinished_game(session, [session.player])
    return report(session, "rules", Query(table, game.id if game else None)).data


@ROUTES.add("GET", "/api/career")
def career(session: Session, table: str = "") -> Data:
    found = load_career(session.db, session.player, table=TABLE.choice(table) if table else None)
    return found.as_json() | {
        "facts": list(career_words.record_facts(found)),
        "advice": {habit: ADVICE.get(habit, habit) for habit in found.errors.habits},
        "waiting": sum(found.table in (None, game.table) for game in games_waiting(session)),
        "tables": TABLE.choices,
    }


@ROUTES.add("POST", "/api/career/analyse", slow=True)
def analyse(session: Session) -> Work[Data]:
    analysed, waiting = yield from career_words.analyse_some(session)
    return {"analysed": analysed, "waiting": waiting}


@ROUTES.add("GET", "/api/shame")
def shame(session: Session) -> Data:
    hall = hall_of_shame(session.db)
    return {"skunks": [s._asdict() | {"when": s.when.isoformat(), "words": s.words} for s in hall]}


@ROUTES.add("GET", "/api/scouting", slow=True)
def habits(session: Session) -> Data:
    found = scouting.findings(session)
    told = scouting.scouting_report(session, found)
    words = {"about": scouting.ABOUT, "summary": scouting.summary(found), "method": scouting.METHOD}
    return {**told.data, "title": told.title, **words}


@ROUTES.add("POST", "/api/scouting/forget")
def forget(session: Session, player: str) -> Data:
    """`player` is whose report was read, since another window may have seated someone else."""
    if player != session.player:
        raise ConflictError(f"{session.player} is playing now, so nothing was forgotten")
    return {"notice": scouting.forget(session)}


@ROUTES.add("GET", "/api/fairness")
def chance(session: Session) -> Data:
    found, words = chance_report.load_fairness(session.db, session.player), chance_report
    figures = [
        each.as_json() | {"title": words.TITLES[each.measure], "words": words.figure_words(each)}
        for each in found.figures
    ]
    told = {"conclusion": words.conclusion(found), "about": words.ABOUT_THE_RANGE}
    return found.as_json() | told | {"figures": figures}


@ROUTES.add("GET", "/api/fingerprints")
def fingerprints(session: Session, game: str = "") -> Data:
    stored = session.game(game) if game else last_looked_at(session)
    found = deck_report.fingerprints(session, stored).values()
    deals = [each.data | {"lines": list(_lines(each.blocks))} for each in found]
    return {"game": stored.id, "about": deck_report.ABOUT_FINGERPRINTS, "deals": deals}


def _with_lines(found: Report) -> Data:
    return {"lines": [found.title, *_lines(found.blocks)], "data": found.data}


def _lines(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(text) | Paragraph(text):
                yield text
            case Facts(facts):
                yield from map(": ".join, facts)
            case Hands(hands):
                yield from (f"{label}: {show_cards(cards)}" for label, cards in hands)
            case Grid(headings, body):
                rows = [headings, *body] if any(headings) else body
                widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
                yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
