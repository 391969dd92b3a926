"""A club's season: the points that each person's qualifying nights have earned."""

from datetime import date, timedelta

from crib.features.career.nights import SEASON_BEGINS, season_of
from crib.features.clubs.standings import (
    CardTotal,
    Placing,
    added_up,
    cards_by_person,
    guests_of,
    placed,
)
from crib.features.clubs.stored import ClubSettings, StoredClub
from crib.features.clubs.stored_nights import club_nights
from crib.storage.database import Database


def season_standings(db: Database, club: StoredClub, season: int) -> list[Placing]:
    """Return the season's table, best first. Its totals are of every night, qualifying or not."""
    guests, rows = guests_of(db, club), []
    for person, cards in cards_by_person(db, club, *_days_of(season)).items():
        if club.settings.guests_in_season or person not in guests:
            points = sum(_points_for(card, club.settings) for card in cards)
            rows.append(Placing(person, person in guests, added_up(cards), points, len(cards)))
    return placed(rows, club.settings)


def club_seasons(db: Database, club: StoredClub) -> list[int]:
    """Return the seasons in which a club has a night, the latest first."""
    return sorted({season_of(night.day) for night in club_nights(db, club)}, reverse=True)


def nights_in_dispute(db: Database, club: StoredClub, season: int) -> list[date]:
    """Return the days of a season on which two cards still disagree."""
    rows = db.query(
        """SELECT DISTINCT day FROM club_nights CROSS JOIN night_tables ON night = club_nights.uid
        WHERE club = ? AND day BETWEEN ? AND ? AND one_spread != -other_spread ORDER BY day""",
        *(club.uid, *(day.isoformat() for day in _days_of(season))),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def _points_for(card: CardTotal, settings: ClubSettings) -> int:
    if card.game_points < settings.qualifying:
        return 0
    return card.game_points if settings.earns_game_points else 1


def _days_of(season: int) -> tuple[date, date]:
    """Return a season's first and last days. It takes in the summer, so that no night is lost."""
    return date(season, SEASON_BEGINS, 1), date(season + 1, SEASON_BEGINS, 1) - timedelta(days=1)
