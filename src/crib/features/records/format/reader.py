"""Game records from lines of text. The format is in docs/records.md."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from crib.core.errors import CribError
from crib.features.records.format.headers import read_headers, read_note
from crib.features.records.format.lines import NOTE, TITLE, Entry, games_in
from crib.features.records.format.record import (
    CRIB,
    HEADERS,
    RECALLED,
    DealRecord,
    Figures,
    GameRecord,
    Hand,
    RecordError,
    on_line,
    without_score,
)
from crib.notation.cards import UNSEEN, parse_marks
from crib.notation.files import Line
from crib.notation.plays import CLAIM, RIGHTLY, Said, read_plays

_DEAL = re.compile(r"(\d{0,4})[\s:.,-]*+(.*?)(?:(?:['’]s)? ?\b(?:deals?|dealt|(?<=\w )crib))?\.?")
_TOSS = re.compile(r"\b(?:toss(?:es|ed)?|discard(?:s|ed)?|threw|throws?)\b")
_OUTCOME = re.compile(r"(?:(won|wins?|w)|lost|loses?|loss|l)\b[ ,:]*(?:by (\d{1,3})\.?$)?")
_SKUNK = re.compile(r"[^\w?]+(?:a )?(double |triple |quadruple |)skunk(?:ed)?\W*$")
_SKUNK_DEGREES = ("", "double ", "triple ", "quadruple ")
_FIGURE = re.compile(r"\d{1,3}(?!\d)|\?+")
_SEPARATORS = " ,;:./-–—*"


def read_records(lines: Iterable[Line], player: str) -> Iterator[GameRecord]:
    """Yield each game in turn. `player` is the name for a game that gives none."""
    return (game_of(entries, player) for entries in entries_by_game(lines))


def entries_by_game(lines: Iterable[Line]) -> Iterator[list[Entry]]:
    """Yield all that `game_of` needs of each game in turn."""
    above: list[Entry] = []
    for entries in games_in(lines):
        keys = {entry.key for entry in entries}
        # In a list of bare results, the player and the date are often written only once.
        if keys <= {"opponent", "date", "score", "result", TITLE, *RECALLED}:
            entries = [*entries, *(entry for entry in above if entry.key not in keys)]
        above = [entry for entry in entries if entry.key in ("player", "date")]
        yield entries


def game_of(entries: list[Entry], player: str) -> GameRecord:
    headers = read_headers([entry for entry in entries if entry.key in HEADERS], player)
    game = GameRecord(entries[0].line, max(entry.line for entry in entries), headers)
    reader = _MoveReader(game)
    for line, key, value in entries:
        if key == TITLE:
            game.titles.append(line)
        elif key == NOTE:
            read_note(headers, value)
        elif key not in HEADERS or key in RECALLED:
            with on_line(line):
                reader.read(line, key, _folded(value))
    reader.finish()
    return game


def _folded(text: str) -> str:
    return (text if text.isascii() else unicodedata.normalize("NFKC", text)).casefold()


class _MoveReader:
    def __init__(self, game: GameRecord) -> None:
        self._game = game
        headers = game.headers
        self._labels = headers.labels
        seats = {_folded(label): seat for seat, label in enumerate(self._labels)}
        seats |= {f"seat {seat + 1}": seat for seat in range(headers.rules.seats)}
        seats |= dict.fromkeys(("i", "me", "my"), headers.seat)
        if headers.rules.seats == 2:
            seats |= dict.fromkeys(("they", "them", "their"), headers.rules.left_of(headers.seat))
        self._seats = seats | {"crib": CRIB}
        self._longest_first = sorted(self._seats, key=len, reverse=True)
        self._opening: Figures | None = None
        """A score that belongs to no deal yet."""
        self._starred: int | None = None

    def read(self, line: int, key: str, value: str) -> None:
        if key == "cut for deal":
            self._add_draws(line, value)
        elif key == "first deal":
            self._add_first_dealer(value)
        elif key == "best hand":
            self._add_best_hands(line, value)
        elif key == "deal" or (
            not key and value.rstrip(".").endswith((" deal", " deals", " dealt", " crib"))
        ):
            self._begin_deal(line, value)
        elif key in ("score", "result"):
            self._add_score(line, value, final=key == "result")
        elif not key:
            self._add_hand(line, value)
        elif key == "play":
            read_plays(
                "??" if value in ("none", "unknown") else value, self._open_deal().plays, line
            )
        elif getattr(deal := self._open_deal(), key) is not None:
            raise CribError(f'this deal already has a {key}: is a "Deal" line missing?')
        elif key == "crib":
            deal.crib = Hand(line, parse_marks(value), [])
        elif key == "starter":
            cut = read_plays(value, [], line)
            if len(cut) != 1 or cut[0].go:
                raise CribError("the starter is one card")
            if cut[0].said != RIGHTLY:
                raise CribError("his heels is pegged without a claim")
            deal.starter = cut[0]
        else:
            deal.show = self._figures(line, "" if value == "none" else value)

    def finish(self) -> None:
        if self._opening and (self._game.deals or self._game.result):
            cause = 'this deal already has a score: is a "Deal" line missing?'
            raise RecordError(self._opening.line, cause)
        self._game.result = self._game.result or self._opening

    def _add_first_dealer(self, name: str) -> None:
        if self._seats.get(name, CRIB) == CRIB:
            raise CribError(f'the first deal is {" or ".join(self._labels)}\'s, not "{name[:40]}"')
        self._game.first_dealer = self._seats[name]

    def _add_best_hands(self, line: int, value: str) -> None:
        """Add each person's best hand. Bare figures go round from the player."""
        headers = self._game.headers
        figures = self._figures(line, value).figures
        if len(figures) > headers.rules.seats or any(seat == CRIB for seat, _ in figures):
            raise CribError("give one best hand for each person at most")
        for nameless, (seat, points) in zip(
            headers.rules.round_from(headers.seat), figures, strict=False
        ):
            if points is not None:
                self._game.best_hands[nameless if seat is None else seat] = points

    def _add_score(self, line: int, value: str, *, final: bool) -> None:
        """Add a score, which closes the deal above it, or opens the one below, or is the result."""
        game, score = self._game, self._outcome(line, value)
        if any(said != RIGHTLY for said in score.said):
            raise CribError('a claim belongs on a "Play" or "Show" line')
        wins = any((points or 0) >= game.headers.rules.target for _, points in score.figures)
        if game.deals and not game.deals[-1].score and not (wins and final):
            game.deals[-1].score = score
        elif not wins:
            self._opening = score
            if "*" in value and game.headers.rules.seats == len(score.figures) == 2:
                before_star = re.sub(r"\*(\d+)", r"\1*", value).split("*")[0]
                at = 1 if len(re.findall(r"\d+", before_star)) > 1 else 0
                seat = score.figures[at][0]
                self._starred = (game.headers.seat + at) % 2 if seat is None else seat
        elif game.result:
            raise CribError("this game already has a result: begin the next with its headers")
        else:
            game.result = score

    def _outcome(self, line: int, value: str) -> Figures:
        """Return scores, which may be told as "lost 121-98" or "Bob won by 23"."""
        skunk = _SKUNK.search(value) if "skunk" in value else None
        value = value[: skunk.start()] if skunk else value
        rules, (seat, rest) = self._game.headers.rules, self._named(value)
        if value.strip("?- ") in ("", "unknown") and value:
            return Figures(line, [(None, None)] * rules.sides, [])
        if skunk:
            self._game.skunk = _SKUNK_DEGREES.index(skunk[1]) + 1
        if not (found := _OUTCOME.match(rest)) or seat == CRIB:
            return self._figures(line, value)
        seat = self._game.headers.seat if seat is None else seat
        won = bool(found[1])
        if not found[2] and not rest[found.end() :].strip(_SEPARATORS):
            if not won and rules.sides != 2:
                raise CribError(f'say who won, as in "{self._labels[1]} won"')
            return without_score(line, rules, rules.side(seat if won else seat + 1))
        if rules.sides != 2:
            return self._figures(line, value)
        figures = [] if found[2] else self._figures(line, rest[found.end() :]).figures
        scores = sorted(points for named, points in figures if named is None and points is not None)
        if found[2] and 0 < int(found[2]) <= rules.target:
            scores = [rules.target - int(found[2]), rules.target]
        if len(scores) != 2:
            raise CribError('give the scores or the margin, as in "won 121-98" or "lost by 8"')
        if won != rules.lowball:
            other, own = scores
        else:
            own, other = scores
        return Figures(line, [(seat, own), (rules.left_of(seat), other)], [])

    def _open_deal(self) -> DealRecord:
        """Make the last deal ready for a line of cards, and return it."""
        if not self._game.deals:
            raise CribError(f'begin with who dealt, as in "{self._labels[0]} deals"')
        deal = self._game.deals[-1]
        if deal.score and not (
            deal.opening or deal.hands or deal.starter or deal.plays or deal.show
        ):
            deal.opening, deal.score = deal.score, None  # It stands above all the cards.
        return deal

    def _begin_deal(self, line: int, value: str) -> None:
        found = _DEAL.fullmatch(value)
        assert found is not None
        number, name = found.groups()
        if number and not int(number):
            raise CribError("deals are numbered from 1")
        if name and self._seats.get(name, CRIB) == CRIB:
            raise self._unknown_word(name)
        dealer = self._seats.get(name, self._starred)
        if self._starred not in (None, dealer):
            raise CribError("the star on the score above marks the other player as the dealer")
        self._game.deals.append(DealRecord(line, dealer, int(number or 0) or None, self._opening))
        self._opening = self._starred = None

    def _add_draws(self, line: int, value: str) -> None:
        if self._game.deals:
            raise CribError("the cut for deal comes before the first deal")
        for part in value.replace(";", ",").split(","):
            seat, rest = self._named(part.strip())
            cards = [] if seat is None else parse_marks(rest)
            if seat is None or len(cards) != 1 or cards[0] == UNSEEN:
                first, second, *_ = self._labels
                raise CribError(f'write the cut for deal as "{first} 4C, {second} 9D"')
            self._game.draws.append((line, seat, cards[0]))

    def _add_hand(self, line: int, value: str) -> None:
        seat, rest = self._named(value)
        if seat is None or seat == CRIB:
            raise self._unknown_word(value.partition(":")[0])
        hands = self._open_deal().hands
        if seat in hands:
            name = self._labels[seat]
            raise CribError(f'this deal already has a hand for {name}: is a "Deal" line missing?')
        held, *toss = _TOSS.split(
            re.sub(r"(?<=\w) ?\(([^()]*)\)$", r" toss \1", rest) if "toss" not in rest else rest
        )
        hands[seat] = Hand(line, parse_marks(held), parse_marks(" ".join(toss)))

    def _figures(self, line: int, value: str) -> Figures:
        figures: list[tuple[int | None, int | None]] = []
        said: list[Said] = []
        while value := value.lstrip(_SEPARATORS):
            seat, value = self._named(value)
            claim = CLAIM.match(value) if seat is None else None
            if seat is None and said and (claim or value.startswith("to ")):
                if claim:
                    said[-1] = said[-1].with_claim(claim)
                    value = value[claim.end() :]
                else:
                    value = value.removeprefix("to ")
                continue
            if not (number := _FIGURE.match(value)):
                first, second, *_ = self._labels
                raise CribError(f'write the points as "{first} 8, {second} 4", or as "8 4"')
            figures.append((seat, None if "?" in number[0] else int(number[0])))
            said.append(RIGHTLY)
            value = value[number.end() :]
        return Figures(line, figures, said)

    def _named(self, text: str) -> tuple[int | None, str]:
        """Return the seat whose name begins the text, and what follows it."""
        for name in self._longest_first:
            if text.startswith(name) and not text[len(name) :][:1].isalpha():
                return self._seats[name], text[len(name) :].lstrip(" :=")
        return None, text

    def _unknown_word(self, word: str) -> CribError:
        names = ["me" if name == "Seat 1" else name for name in self._labels]
        return CribError(
            f'"{word[:40]}" is neither a word of the format nor a player:'
            f" write a hand after {' or '.join(names)}, and a remark after #"
        )
