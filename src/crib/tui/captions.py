"""The words around the table: the score, what just happened and what to do next."""

import re
from collections.abc import Sequence
from textwrap import wrap

from textual.content import Content

from crib.core.errors import CribError
from crib.core.events import Dealt, Pegged, Showed, Won
from crib.live.game import Prompt
from crib.live.log import Entry
from crib.notation.text import printable
from crib.tui import claims
from crib.tui.board import FRONT_PEGS
from crib.tui.cards import with_pips
from crib.tui.keybar import Keys
from crib.tui.scene import Scene, Turn

_NAME_WIDTHS = range(18, 2, -1)
_PEG_STYLES = ("bold $mine", "bold $theirs", "bold $third")


def sentence(error: CribError) -> str:
    return printable(error.sentence)


def score_line(scene: Scene, player: str, *, assisted: bool, width: int) -> Content:
    facts = ["assisted"] if assisted else []
    if scene.deal:
        facts += [f"Deal {scene.deal.number}", f"{scene.narrator.whose(scene.deal.dealer)} crib"]
    right = " · ".join(facts)
    for name_width in _NAME_WIDTHS:
        scores = _scores(scene, Content(printable(player)).truncate(name_width, ellipsis=True))
        if scores.cell_length + len(right) < width:
            break
    return scores + right.rjust(width - scores.cell_length)


def _scores(scene: Scene, player: Content) -> Content:
    narrator, parts = scene.narrator, []
    for who in range(narrator.rules.sides):
        side = narrator.rules.side(narrator.seat + who)
        names = narrator.side_name(side).replace(" and ", " & ")
        label = Content(names) if who else player + names.removeprefix(narrator.name(narrator.seat))
        part = Content.assemble(f"{FRONT_PEGS[who]} ", label, f" {scene.scores[side]}")
        parts.append(part.stylize(_PEG_STYLES[who]))
    return Content("   ").join(parts)


def message(scene: Scene, width: int, height: int) -> Content:
    """What just happened, then what to do. A long count may take the instruction's row."""
    turn = scene.turn
    if turn and turn.advice:
        rows = wrap(turn.advice, width)
    elif turn and turn.question:
        rows = _latest(re.split(r"(?<=\.) ", turn.question), width, height - 1)
    elif not scene.entries:
        low = "lower" if scene.narrator.rules.seats == 2 else "lowest"
        rows = [f"A new game. Whoever cuts the {low} card deals first."] if turn else []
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
            tossed = narrator.rules.tossed
            if len(turn.marked) == tossed:
                them, undo = ("it", "mark another") if tossed == 1 else ("them", "unmark one")
                return f"Press Enter to toss {them} to {crib}, or {undo} to think again."
            cards = "a card" if tossed == 1 else f"{tossed} cards"
            return f"Mark {cards} for {crib}: press 1 to {len(deal.hand)}, or click."
        case Prompt.CLAIM | Prompt.CALL:
            return _count_instruction(turn)
        case Prompt.PLAY if turn.pointed:
            return f"Your play: press Enter to play {turn.pointed}."
        case Prompt.PLAY:
            return "Your play: press a card's number, or click it."
        case Prompt.OVER:
            return "The game is over. Press Enter to see your career."
    if deal and deal.face_up:
        return "Every card is face up. Press Enter for the next deal, or W to ask why."
    return "Press Enter to go on."


def _count_instruction(turn: Turn) -> str:
    total = claims.total(turn)
    if turn.prompt is Prompt.CALL:
        if total:
            return f"Press Enter to call muggins for {total}. Backspace rubs it out."
        return "Muggins? Type the points that were missed, or press Enter to let it pass."
    if turn.marked:
        return "Mark every card of one combination, then press Enter to count it."
    if turn.typed:
        return f"Press Enter to claim {total}. Backspace rubs it out."
    how = "Mark a combination by number or click" if turn.laid_out else "Pick a score by its number"
    if not turn.picking:
        how = f"Your points: type a total, or click {'the cards' if turn.laid_out else 'a score'}"
    return f"{how}. Enter claims {total or 'nothing'}."


def _count_keys(turn: Turn) -> list[tuple[str, str]]:
    total = claims.total(turn)
    if turn.prompt is Prompt.CALL:
        main = f"Muggins for {total}" if total else "Let it pass"
        return [("enter", main), ("up", "More"), ("down", "Less"), ("h", "Hint")]
    main = "Count these" if turn.marked else f"Claim {total or 'nothing'}"
    return [("enter", main), ("tab", "Type a total" if turn.picking else "Pick out"), ("h", "Hint")]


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
        case Prompt.CLAIM | Prompt.CALL if turn:
            keys = _count_keys(turn)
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


def log_text(entries: Sequence[Entry], scene: Scene) -> Content:
    """Entries a line each, with the deals set apart and the points in their pegs' colours."""
    lines: list[Content] = []
    for entry in entries:
        styles = [""] * len(entry.lines)
        match entry.event:
            case Dealt() | Won():
                lines += [Content()] if lines else []
                styles[0] = "bold $accent"
            case Pegged() | Showed() as event if event.points:
                styles[-1] = _PEG_STYLES[scene.peg_of(event.seat)]
        lines += map(Content.styled, map(with_pips, entry.lines), styles)
    return Content("\n").join(lines)
