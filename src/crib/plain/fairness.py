"""The `fair` and `chance` commands."""

from crib.plain.sitting import Sitting

INVITATION = "Each deck is sealed before it is dealt. Type fair to see its fingerprint."


def show_fingerprints(sitting: Sitting, deal: str) -> None:
    from crib.live.fairness import fingerprints, latest, pick_deal
    from crib.narration.fairness import ABOUT_FINGERPRINTS, fitted

    found = fingerprints(sitting.session.db, sitting.game.number)
    shown = [pick_deal(found, deal)] if deal else latest(found)
    if not deal:
        sitting.console.say_all(fitted([ABOUT_FINGERPRINTS]))
    for fingerprint in shown:
        sitting.console.say("", *fitted(fingerprint.lines()))
    sitting.console.say("", "Type chance to see whether the cards have favoured either side.")


def show_chance(sitting: Sitting, _: str) -> None:
    from crib.live.fairness import load_fairness
    from crib.narration.fairness import fairness_lines, fitted

    fairness = load_fairness(sitting.session.db, sitting.game.player)
    sitting.console.say("", *fitted(fairness_lines(fairness)), "")
