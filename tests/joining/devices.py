"""Data folders that are played on, backed up and joined."""

from collections import Counter
from contextlib import closing

from crib.api import people
from crib.api.play import open_home, sit_down
from crib.core.events import DealEnded
from crib.features.backups.adding import add_backup, check_backup
from crib.features.backups.making import make_backup
from crib.features.career.career import load_career
from crib.features.corrections.people import everyone
from crib.features.practice import daily, schedule
from crib.features.records.records import Records
from crib.features.remarks.book import RemarkBook
from crib.players.classic.learning import lessons
from crib.storage.card_history import CardHistory, merge
from crib.storage.games import games_from_the_start
from crib.storage.moves import events_of, final_game, load_moves
from crib.storage.people import person_with_id
from crib.storage.settings import stored_settings
from crib.storage.stored_game import CLUB_GAME
from crib.storage.undo.tables import DataTables
from crib.table.prompts import Answer, Ask
from crib.table.session import session_for, sign_in
from crib.table.work import finish
from tests.windows import step, view_of, way


class Device:
    def __init__(self, folder, seed=None):
        self.folder = folder
        self.home = open_home(folder, seed=seed)
        self.db = self.home.db

    def close(self):
        self.home.close()

    def session(self, name="Ann"):
        return session_for(self.home, name)

    def sit(self, name="Ann", **new_game):
        """Take up the player's game, or begin a short one against classic."""
        wish = way(**{"opponent": "classic", "table": "short"} | new_game)
        return sit_down(sign_in(self.home, name), wish)

    def play(self, name="Ann", steps=1000, *, last=False, **new_game):
        """Make so many moves, each with the first cards that will do, or else the `last`."""
        window = self.sit(name, **new_game)
        for _ in range(steps):
            ask = window.look().prompt.ask
            if ask is Ask.OVER:
                break
            if last and ask is Ask.TOSS:
                window.answer(Answer(view_of(window).hand[-2:]))
            else:
                step(window)
        return window

    def load(self, text, name="Ann"):
        return Records(self.session(name), everyone=True).import_bytes(text.encode())

    def export(self):
        return "".join(Records(self.session(), everyone=True).export_all())

    def delete(self, number):
        people.delete(self.session(), number, agreed=True)

    def backup(self):
        return make_backup(self.folder).content

    def check(self, other):
        return finish(check_backup(self.db, _content(other)))

    def add(self, other, apart=()):
        return finish(add_backup(self.db, _content(other), apart))

    def games(self):
        return games_from_the_start(self.db)

    def career(self, name="Ann"):
        return load_career(self.db, self.session(name).person).as_json()

    def names(self):
        return {kind: [each.name for each in found] for kind, found in everyone(self.db).items()}

    def records(self):
        with closing(CardHistory(self.folder)) as history:
            return history.records()

    def cards(self, query):
        with closing(CardHistory(self.folder)) as history:
            return history.db.query(query)

    def lessons_of_its_games(self):
        """What classic would know if it learned each deal here once."""
        deals, taught = {}, {}
        for game in self.games():
            for event in events_of(load_moves(self.db, game)) if game.opponent == "classic" else ():
                if isinstance(event, DealEnded) and (deal := event.deal).complete:
                    tosses = frozenset(map(frozenset, deal.tosses))
                    deals[game.setup.seed, deal.number, tosses, deal.plays] = deal, 1 - game.seat
        for deal, seat in deals.values():
            for situation, record in lessons(deal, seat).items():
                merge(taught, situation, record)
        return taught

    def rows(self):
        """Every row of both files, but for what only keeps windows and numbers in step."""
        with closing(CardHistory(self.folder)) as history:
            tables = {**DataTables(self.db), **DataTables(history.db)}
            found = {}
            for name in tables.keys() - {"deleted_games", "last_backup"}:
                columns = [c for c in tables[name].columns if c not in ("version", "taken_back")]
                listed = ", ".join(f'"{column}"' for column in columns)
                found[name] = Counter(tables[name].db.query(f"SELECT {listed} FROM {name}"))
        return found

    def facts(self):
        """All that a player could see, without the numbers and ids that a device gives."""
        found = {
            "games": Counter(map(self._game_facts, self.games())),
            "remarks": Counter((r.occasion, r.text, r.removed) for r in RemarkBook(self.db).list()),
            "classic": self.records(),
            "scouted": Counter(self.cards("SELECT deal FROM scouted")),
        }
        for listed in (each for kind in everyone(self.db).values() for each in kind):
            person = person_with_id(self.db, listed.id)
            career = load_career(self.db, person)
            settings = stored_settings(self.db, person)
            found[listed.name] = {
                "games": listed.games,
                "matches": career.matches.outcomes,
                "settings": {
                    k: v for k, v in settings.items() if k != "player" and k[:4] != "next"
                },
                "practice": schedule.schedule(self.db, person),
                "daily": daily.results(self.db, person),
            }
        return found

    def _game_facts(self, game):
        query = "SELECT action, reasons, remark FROM moves WHERE game = ? ORDER BY number"
        names = tuple(seat.name for seat in game.seats)
        if game.uid.startswith(CLUB_GAME):  # Each device has it from the side of its own card.
            return frozenset(zip(names, final_game(self.db, game).scores, strict=True))
        return names, game.status, game.ended, game.assisted, *self.db.query(query, game.id)


def _content(other):
    return other if isinstance(other, bytes) else other.backup()
