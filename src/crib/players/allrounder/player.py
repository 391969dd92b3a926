"""The player: whichever toss or play is worth most to its side."""

from crib.core.cards import Cards
from crib.core.view import Phase, View
from crib.players.allrounder.play import weigh_plays
from crib.players.allrounder.toss import weigh_tosses
from crib.players.base import Player, Reasons

OPTIONS_EXPLAINED = 4


class AllRounder(Player):
    """Heeds the score only where a card in the play could end the game."""

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            return weigh_tosses(view)[0].cards
        return view.playable if len(view.playable) == 1 else weigh_plays(view)[0].cards

    def explain(self, view: View) -> tuple[Cards, Reasons]:
        options = weigh_tosses(view) if view.phase is Phase.TOSS else weigh_plays(view)
        return options[0].cards, {
            "by": "all-rounder",
            "ask": view.phase.value,
            "lowball": view.rules.lowball,
            "options": [
                {"cards": [card.code for card in option.cards], "worth": round(option.worth, 3)}
                for option in options[:OPTIONS_EXPLAINED]
            ],
        }
