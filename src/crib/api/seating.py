"""Who is playing, what they have chosen, and sitting down to a game."""

from dataclasses import dataclass, field, replace

from crib.api import play
from crib.api.routing import Data, Exact, Routes
from crib.api.table import about_data, again_data, view
from crib.core.errors import CribError
from crib.core.rules import TABLES
from crib.features.new_game import words
from crib.features.new_game.request import NewGame
from crib.features.new_game.waiting import Kind
from crib.features.play_on.start import FromMove, FromPosition, FromScore, Start
from crib.notation.challenge import read_challenge
from crib.notation.text import clean_name
from crib.storage.people import player_names
from crib.table.people import last_player, likely_player, namesake_warning, sign_in_notices
from crib.table.session import Session, sign_in
from crib.table.settings import (
    COUNTING,
    MATCH,
    OPPONENT,
    SETTINGS,
    TABLE,
    Setting,
    check_at_table,
    setting_named,
)

ROUTES = Routes()


@dataclass(frozen=True, kw_only=True)
class SittingDown(Exact):
    """A `NewGame` in JSON's types, and who makes it."""

    name: str | None = None
    company: list[str] = field(default_factory=list, metadata={"max_length": 8})
    hints: bool = False
    opponent: str | None = None
    table: str | None = None
    counting: str | None = None
    match: str | None = None
    duplicate: int | str | None = None
    challenge: str | None = None
    resume: int | None = None
    position: str | None = None
    score: str | None = None
    dealer: bool | None = None
    from_game: int | None = None
    from_move: int | None = None
    from_player: str | None = None
    afresh: bool = False
    instead_of: int | None = None

    def session(self, asking: Session) -> Session:
        """Whoever is named, though they are not yet seated."""
        return asking if self.name is None else Session(asking.home, clean_name(self.name))

    def new_game(self) -> NewGame:
        games = self.duplicate, self.challenge, self.resume, self.position, self.score
        if sum(game is not None for game in (*games, self.from_game)) > 1:
            raise CribError(
                "give only one of duplicate, challenge, resume, position, score and from_game"
            )
        return NewGame(
            company=tuple(self.company),
            hints=self.hints,
            opponent=self.opponent,
            table=self.table,
            counting=self.counting,
            duplicate=None if self.duplicate is None else str(self.duplicate),
            challenge=self.challenge,
            start=self._start(),
            resume=self.resume,
            afresh=self.afresh,
            instead_of=self.instead_of,
        )

    def _start(self) -> Start | None:
        if self.score is not None and self.dealer is not None:
            return FromScore(self.score, self.dealer)
        if self.from_game is not None and self.from_move is not None:
            return FromMove(self.from_game, self.from_move, self.from_player)
        if (self.score, self.from_game, self.from_move) != (None, None, None):
            raise CribError('"score" goes with "dealer", and "from_game" with "from_move"')
        return None if self.position is None else FromPosition(self.position)


@dataclass(frozen=True, kw_only=True)
class Cancelling(Exact):
    kind: Kind
    company: list[str] = field(default_factory=list, metadata={"max_length": 8})


@ROUTES.add("GET", "/api/table/choices")
def choices(session: Session) -> Data:
    """All that the next game may be."""
    chosen = session.settings
    return {
        "player": last_player(session.db),
        "likely": likely_player(session.db),
        "players": player_names(session.db),
        "settings": {
            each.name: {"label": each.label, "value": chosen[each], "lines": each.lines}
            for each in (OPPONENT, TABLE, COUNTING, MATCH)
        },
        "seats": {name: rules.seats for name, rules in TABLES.items()},
        "refused": {
            table: {each.name: _refused(table, each) for each in (OPPONENT, COUNTING)}
            for table in TABLE.choices
        },
        "unfinished": [about_data(about) for about in play.unfinished(session)],
        "coming": play.coming_next(session, NewGame()),
        "queued": [each._asdict() | again_data(each.again) for each in play.queued(session)],
    }


@ROUTES.add("POST", "/api/table/check")
def check(session: Session, request: SittingDown) -> Data:
    """What to ask before sitting down. It stores nothing."""
    typed = filter(None, (request.name, *request.company))
    return {
        "in_the_way": play.in_the_way(request.session(session), request.new_game()),
        "namesakes": list(filter(None, (namesake_warning(session.db, name) for name in typed))),
    }


@ROUTES.add("GET", "/api/table/code")
def code(_: Session, code: str) -> Data | None:
    """It is asked at each letter, so a code that does not read yet is no error."""
    try:
        deals = read_challenge(code)
    except CribError:
        return None
    opponent = deals.mark and deals.mark.opponent
    return {"words": words.challenge(deals), "table": deals.table, "opponent": opponent}


@ROUTES.add("POST", "/api/table/cancel")
def cancel(session: Session, request: Cancelling) -> Data:
    return {"notice": play.cancel(session, NewGame(company=tuple(request.company)), request.kind)}


def _check_sitting(session: Session, request: SittingDown) -> None:
    new_game = request.new_game()
    if request.match is not None:
        MATCH.choice(request.match)
    play.check(request.session(session), new_game)


@ROUTES.add("POST", "/api/table/sit", admits=_check_sitting)
def sit(session: Session, request: SittingDown) -> Data:
    """Take up a game or start one. A request that is refused seats nobody, and stores nothing."""
    _check_sitting(session, request)
    new_game, player = request.new_game(), request.session(session).player
    notices = sign_in_notices(session.home.db, player)
    session = sign_in(session.home, player)
    if request.match is not None:
        match = MATCH.choice(request.match)
        if match != session.settings[MATCH]:
            new_game = replace(new_game, afresh=True)
        session.settings.remember({MATCH: match})
    window = play.sit_down(session, new_game)
    window.notices += notices
    return view(session, window)


@ROUTES.add("GET", "/api/settings")
def settings(session: Session) -> Data:
    chosen = session.settings
    terms, notices = chosen.terms()
    return {
        "terms": terms,
        "notices": notices,
        "player": last_player(session.db),
        "players": player_names(session.db),
        "settings": [
            {
                "name": setting.name,
                "label": setting.label,
                "value": chosen[setting],
                "choices": setting.choices,
                "lines": chosen.lines(setting),
                "refused": _refused(terms.table, setting),
            }
            for setting in SETTINGS
        ],
    }


@ROUTES.add("POST", "/api/settings/choose")
def choose(session: Session, name: str, value: str) -> Data:
    session.settings[setting_named(name)] = value
    return settings(session)


def _check_name(_: Session, name: str) -> None:
    clean_name(name)


@ROUTES.add("POST", "/api/settings/player", admits=_check_name)
def seat(session: Session, name: str) -> Data:
    notices = sign_in_notices(session.db, name)
    found = settings(sign_in(session.home, name))
    return found | {"notices": [*notices, *found["notices"]]}


def _refused(table: str, setting: Setting) -> dict[str, str]:
    """Each choice that the table cannot have, with the reason."""
    refused = {}
    for choice in setting.choices:
        try:
            check_at_table(table, setting, choice)
        except CribError as error:
            refused[choice] = error.sentence
    return refused
