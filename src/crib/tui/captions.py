"""The words around the table: the score, what just happened and what to do next."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import wrap

from textual.content import Content

from crib.table.frames import LogLine
from crib.table.prompts import Ask
from crib.tui.board import FRONT_PEGS
from crib.tui.canvas import shortened
from crib.tui.cards import with_pips
from crib.tui.keybar import Keys
from crib.tui.scene import Draft, Scene
from crib.tui.screen import HEADING

_NAME_WIDTHS = range(18, 2, -1)
_PEG_STYLES = ("bold $mine", "bold $theirs", "bold $third")


def score_line(scene: Scene, width: int) -> Content:
    frame = scene.frame
    for name_width in _NAME_WIDTHS:
        names = tuple(shortened(name, name_width) for name in scene.narrator.names)
        narrator = replace(scene.narrator, names=names)
        facts = ["assisted"] if scene.assisted else []
        if frame.deal:
            facts += [f"Deal {frame.deal}", f"{narrator.whose(frame.dealer)} crib"]
        right, by_name, parts = Content(" · ".join(facts)), replace(narrator, shared=True), []
        for colour in range(narrator.rules.sides):
            side = narrator.rules.side(narrator.seat + colour)
            who = by_name.side_name(side).replace(" and ", " & ")
            part = f"{FRONT_PEGS[colour]} {who} {frame.scores[side]}"
            parts.append(Content.styled(part, _PEG_STYLES[colour]))
        left = Content("   ").join(parts)
        if (gap := width - left.cell_length - right.cell_length) > 0:
            break
    return left + " " * gap + right


def message(scene: Scene, width: int, height: int) -> Content:
    """Return what just happened, then what to do. A long count may take the instruction's row."""
    frame, draft = scene.frame, scene.draft
    if draft and draft.advice:
        rows = wrap(draft.advice, width)
    elif draft and draft.prompt.to_count:
        rows = wrap(draft.prompt.to_count, width, max_lines=height - 1, placeholder="…")
    elif draft and not frame.said and not frame.deal:
        rows = ["A new game."]
    else:
        rows = _latest(frame.said, width, height if frame.show else height - 1)
    rows += [""] * (height - 1 - len(rows))
    lines = [Content(with_pips(row)) for row in rows[:height]]
    if draft and len(lines) < height:
        prompt, how = draft.prompt, _how(scene, draft)
        if len(words := f"{prompt.instruction} {how}".strip()) > width:
            words = f"{shortened(prompt.name, 12)}: {how}" if prompt.name else how
        lines.append(Content.styled(with_pips(words), HEADING))
    return Content("\n").join(lines)


def _latest(phrases: Sequence[str], width: int, height: int) -> list[str]:
    """Return as many of the last phrases as fit."""
    for start in range(len(phrases)):
        if len(rows := wrap(" ".join(phrases[start:]), width)) <= height:
            return rows
    return []


def _how(scene: Scene, draft: Draft) -> str:
    """Return the keys that follow the prompt's instruction."""
    match draft.ask:
        case Ask.HAND_OVER:
            return "Press Enter when ready, or click the table."
        case Ask.CUT:
            return "Click the pack, or use ← → and Enter."
        case Ask.TOSS if len(draft.marked) == draft.to_toss:
            them, undo = ("it", "mark another") if draft.to_toss == 1 else ("them", "unmark one")
            return f"Press Enter to toss {them}, or {undo}."
        case Ask.TOSS:
            return f"Press 1 to {len(draft.held)}, or click."
        case Ask.CLAIM | Ask.CALL:
            return _how_to_count(draft)
        case Ask.PLAY if draft.pointed:
            return f"Press Enter to play {draft.pointed}."
        case Ask.PLAY:
            return "Press its number, or click it."
        case Ask.GO_ON if scene.frame.deal_over:
            return "Press Enter for the next deal, or W to ask why."
    return "Press Enter to go on."


def _how_to_count(draft: Draft) -> str:
    total, in_show = draft.total, bool(draft.prompt.countable)
    if draft.ask is Ask.CALL:
        if total:
            return f"Press Enter to call muggins for {total}. Backspace rubs it out."
        return "Muggins? Type the points missed, or press Enter to let it pass."
    if draft.marked:
        return "Mark every card of one combination, then press Enter to count it."
    if draft.typed:
        return f"Press Enter to claim {total}. Backspace rubs it out."
    how = "Mark a combination by number or click" if in_show else "Pick a score by its number"
    if not draft.picking:
        how = f"Type a total, or click {'the cards' if in_show else 'a score'}"
    if draft.uncounted:
        return f"{how}. For no points, type 0."
    return f"{how}. Enter claims {total or 'nothing'}."


def _prompt_keys(draft: Draft) -> Keys:
    total = draft.total
    match draft.ask:
        case Ask.CALL:
            main = f"Muggins for {total}" if total else "Let it pass"
            return ("enter", main), ("up", "More"), ("down", "Less")
        case Ask.CLAIM:
            main = "Count these" if draft.marked else f"Claim {total or 'nothing'}"
            first = ("0", "No points") if draft.uncounted else ("enter", main)
            return first, ("tab", "Type a total" if draft.picking else "Pick out")
        case Ask.HAND_OVER:
            return (("enter", f"I am {shortened(draft.prompt.name, 18)}"),)
        case Ask.PLAY:
            return ()
    return (("enter", {Ask.CUT: "Cut", Ask.TOSS: "Toss"}.get(draft.ask, "Go on")),)


def table_keys(scene: Scene) -> Keys:
    """Return the keys of most use now. The menu has the rest."""
    frame = scene.frame
    keys: list[tuple[str, str]] = []
    if draft := scene.draft:
        keys += _prompt_keys(draft)
        if draft.prompt.can_hint:
            keys.append(("h", "Why not…?" if draft.hinted else "Hint"))
        if draft.prompt.can_take_back:
            keys.append(("u", "Take back"))
    elif scene.counting_aloud:
        keys.append(("enter", "Hurry"))
    if frame.deal_over:
        keys.append(("w", "Why?"))
    if frame.deal_over or not frame.deal:
        keys.append(("f", "Fair deal?"))
    always = [("m", "Menu"), ("question_mark", "Help"), ("q", "Quit"), ("l", "Log")]
    return [*keys, *always, ("n", "New game"), ("c", "Career"), ("s", "Settings"), ("r", "Remarks")]


def log_text(log: Sequence[LogLine]) -> Content:
    """Return the log as styled text.

    The deals are set apart, and points have their pegs' colours. Remarks have their own box.
    """
    lines: list[Content] = []
    for line in log:
        if line.kind == "heading" and lines:
            lines.append(Content())
        if line.kind != "remark":
            style = {"heading": HEADING, "points": _PEG_STYLES[line.colour]}.get(line.kind, "")
            lines.append(Content.styled(with_pips(line.text), style))
    return Content("\n").join(lines)
