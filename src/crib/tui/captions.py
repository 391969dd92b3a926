"""The words around the table: the score, what just happened and what to do next."""

from collections.abc import Sequence
from textwrap import wrap

from textual.content import Content

from crib.core.events import Dealt, Pegged, Showed, Won
from crib.live.game import Prompt
from crib.live.log import Entry
from crib.notation.text import printable
from crib.tui.board import FRONT_PEGS
from crib.tui.cards import with_pips
from crib.tui.keybar import Keys
from crib.tui.scene import Scene, Turn

_NAME_WIDTH = 18


def sentence(error: Exception) -> str:
    """An error's line with a capital and a full stop."""
    cause = printable(str(error))
    return f"{cause[:1].upper()}{cause[1:]}."


def score_line(scene: Scene, player: str, *, assisted: bool, width: int) -> Content:
    narrator = scene.narrator
    name = Content(printable(player)).truncate(_NAME_WIDTH, ellipsis=True)
    scores = Content()
    for who, seat in enumerate((narrator.seat, narrator.rules.left_of(narrator.seat))):
        label = Content(narrator.opponent) if who else name
        score = scene.scores[narrator.rules.side(seat)]
        part = Content.assemble(f"{FRONT_PEGS[who]} ", label, f" {score}   ")
        scores += part.stylize("bold $theirs" if who else "bold $mine")
    facts = ["assisted"] if assisted else []
    if scene.deal:
        facts += [f"Deal {scene.deal.number}", f"{narrator.whose(scene.deal.dealer)} crib"]
    return scores + " · ".join(facts).rjust(width - scores.cell_length)


def message(scene: Scene, width: int, height: int) -> Content:
    """What just happened, then what to do. A long count may take the instruction's row."""
    turn = scene.turn
    if turn and turn.advice:
        rows = wrap(turn.advice, width)
    elif not scene.entries:
        rows = ["A new game. Whoever cuts the lower card deals first."] if turn else []
    else:
        counting = bool(scene.deal and scene.deal.shows)
        rows = _latest(scene.said, width, height if counting else height - 1)
    rows += [""] * (height - 1 - len(rows))
    lines = [Content(with_pips(row)) for row in rows[:height]]
    if turn and len(lines) < height:
        lines.append(Content.styled(with_pips(_instruction(scene, turn)), "bold $accent"))
    return Content("\n").join(lines)


def _latest(phrases: Sequence[str], width: int, height: int) -> list[str]:
    """As many of the last phrases as fit."""
    for start in range(len(phrases)):
        if len(rows := wrap(" ".join(phrases[start:]), width)) <= height:
            return rows
    return []


def _instruction(scene: Scene, turn: Turn) -> str:
    deal, narrator = scene.deal, scene.narrator
    match turn.prompt:
        case Prompt.CUT:
            what = "the starter" if deal else "the deal"
            return f"Cut for {what}: click the pack, or choose with ← → and press Enter."
        case Prompt.TOSS if deal:
            mine = deal.dealer == narrator.seat
            crib = f"{'your' if mine else narrator.whose(deal.dealer)} crib"
            if len(turn.marked) == narrator.rules.tossed:
                return f"Press Enter to toss them to {crib}, or unmark one to think again."
            keys = f"1 to {len(deal.hand)}"
            return f"Mark {narrator.rules.tossed} cards for {crib}: press {keys}, or click."
        case Prompt.PLAY if turn.pointed:
            return f"Your play: press Enter to play {turn.pointed}."
        case Prompt.PLAY:
            return "Your play: press a card's number, or click it."
        case Prompt.OVER:
            return "The game is over. Press Enter to see your career."
    if deal and deal.face_up:
        return "Every card is face up. Press Enter for the next deal, or W to ask why."
    return "Press Enter to go on."


def table_keys(scene: Scene) -> Keys:
    """The keys of most use now. The menu has the rest."""
    turn, keys = scene.turn, []
    match turn and turn.prompt:
        case Prompt.CUT:
            keys = [("enter", "Cut")]
        case Prompt.TOSS:
            keys = [("enter", "Toss"), ("h", "Hint")]
        case Prompt.PLAY:
            keys = [("h", "Hint")]
        case Prompt.GO_ON | Prompt.OVER:
            keys = [("enter", "Go on")]
        case _ if scene.beat:
            keys = [("enter", "Hurry")]
    if scene.deal and scene.deal.face_up:
        keys.append(("w", "Why?"))
    if not scene.deal or scene.deal.face_up:
        keys.append(("f", "Fair deal?"))
    always = [("m", "Menu"), ("question_mark", "Help"), ("q", "Quit"), ("l", "Log")]
    return [*keys, *always, ("c", "Career"), ("s", "Settings"), ("r", "Remarks")]


def log_text(entries: Sequence[Entry], seat: int) -> Content:
    """Entries a line each, with the deals set apart and the points in their pegs' colours."""
    lines: list[Content] = []
    for entry in entries:
        styles = [""] * len(entry.lines)
        match entry.event:
            case Dealt() | Won():
                lines += [Content()] if lines else []
                styles[0] = "bold $accent"
            case Pegged() | Showed() as event if event.points:
                styles[-1] = "bold $mine" if event.seat == seat else "bold $theirs"
        lines += map(Content.styled, map(with_pips, entry.lines), styles)
    return Content("\n").join(lines)
