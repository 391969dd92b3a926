"""The people and computers whom a player has played, and the way to each rivalry."""

from dataclasses import replace

from crib.features import Query
from crib.features.career.rivalry import load_rivalry
from crib.features.career.rivalry_report import rivalry_report
from crib.features.career.rivalry_words import WHERE, as_partners, venue_named
from crib.features.career.rivals import Rival, find_rival, load_rivals
from crib.storage.results import Venue
from crib.table.session import Session
from crib.text.report import Block, Facts, Link, Links, Paragraph, Report
from crib.text.words import capital, counted

NOBODY_YET = "Everyone you play will be here, computers too, with your record against each."


def report(session: Session, query: Query) -> Report:
    """Return the rivalry that is named by id or label, or else the record against everyone.

    A venue after the name narrows it: "Bob board".
    """
    rivals = load_rivals(session.db, session.person)
    choices = {"": "Everyone"} | {rival.label: capital(rival.label) for rival in rivals}
    if query.choice:
        name, venue = _name_and_venue(query.choice, rivals)
        rival = find_rival(session.db, session.person, name)
        rivalry = load_rivalry(session.db, session.person, rival, venue)
        found = rivalry_report(rivalry)
        blocks = [*found.blocks, *_venue_links(rival, rivalry.venues)]
        return replace(found, blocks=blocks, choices=choices, chosen=rival.label)
    rows = [(capital(rival.label), record_words(rival)) for rival in rivals]
    blocks = [Facts(rows) if rows else Paragraph(NOBODY_YET)]
    blocks.append(Links([Link("The hall of shame", "shame", "")]))
    data = [rival._asdict() | {"last_played": rival.last_played.isoformat()} for rival in rivals]
    return Report("People", blocks, {"rivals": data}, choices)


def _name_and_venue(choice: str, rivals: list[Rival]) -> tuple[str, Venue | None]:
    """Split a choice into a name and any venue. Somebody called Bob Link keeps his surname."""
    name, _, last_word = choice.rpartition(" ")
    is_a_name = any(rival.label.casefold() == choice.casefold() for rival in rivals)
    if name and not is_a_name and last_word.casefold() in list(Venue):
        return name, venue_named(last_word)
    return choice, None


def _venue_links(rival: Rival, venues: dict[Venue, int]) -> list[Block]:
    links = [
        Link(
            f"Only the {counted(games, 'game')} {WHERE[venue]}", "people", f"{rival.label} {venue}"
        )
        for venue, games in venues.items()
        if games
    ]
    return [Links(links)] if len(links) > 1 else []


def record_words(rival: Rival) -> str:
    """Say how the player stands against someone, and how they have done as partners."""
    against = _standing(rival.wins, rival.losses)
    together = as_partners(rival.wins_together, rival.losses_together)
    if together and rival.wins + rival.losses:
        return f"{against}. {together}"
    return together or against


def _standing(wins: int, losses: int) -> str:
    if wins > losses:
        return f"You lead, {wins:,} to {losses:,}"
    if wins < losses:
        return f"You trail, {wins:,} to {losses:,}"
    return f"Level at {wins:,} each" if wins else "No result yet"
