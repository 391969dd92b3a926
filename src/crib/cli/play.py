"""`crib play`"""

from typing import Annotated

import typer

from crib.api import play as api
from crib.cli.options import HomeOption, Opponent, Plain, PlayerName, Seed
from crib.cli.playing import checked_session, play
from crib.core.errors import CribError
from crib.core.match import Length
from crib.core.rules import TABLES
from crib.features.new_game.choices import Choices
from crib.features.new_game.leaving import match_to_leave
from crib.features.new_game.ways import Challenge, Duplicate, Fresh, PlayOn, Resume, Usual, Way
from crib.features.play_on.start import FromPosition, FromScore
from crib.notation.match import write_length
from crib.notation.scores import who_deals
from crib.notation.text import clean_name
from crib.players.roster import opponent_named
from crib.storage.folder import data_folder

_DECIDERS = "--best-of --match-points --duplicate --challenge --from --score --resume --cancel"
_BRINGS = {
    "--duplicate": ("a duplicate brings its own table and cards", "--table --seed"),
    "--challenge": ("a challenge brings its own table and cards", "--table --seed"),
    "--from": ("a position ID brings its own table, scores and dealer", "--table --dealer --pone"),
    "--cancel": ("cancelling starts no game", "--new --hints --opponent --table --count --seed"),
    "--resume": (
        "an unfinished game goes on as it began",
        "--new --with --partner --hints --opponent --table --count",
    ),
}
"""What an option settles, and the options that it leaves no room for."""


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="With --duplicate: a number; by default, the latest."),
    ] = None,
    opponent: Opponent = None,
    company: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="NAME",
            help="Seat another person at this screen. Repeat it for more, going left;"
            " the name computer leaves a seat to the computer.",
        ),
    ] = None,
    partner: Annotated[
        str | None, typer.Option(metavar="NAME", help="Seat a person opposite you, as partners.")
    ] = None,
    hints: Annotated[
        bool, typer.Option("--hints", help="Allow hints and the tutor in a game between people.")
    ] = False,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{', '.join(TABLES)}; it is remembered.")
    ] = None,
    count: Annotated[
        str | None,
        typer.Option(
            metavar="WAY", help="auto, or count for yourself: gentle or muggins; it is remembered."
        ),
    ] = None,
    best_of: Annotated[
        int | None, typer.Option(metavar="N", help="Start a match: the best of N games.")
    ] = None,
    match_points: Annotated[
        int | None,
        typer.Option(metavar="N", help="Start a match to N points: a win is 2, and a skunk 3."),
    ] = None,
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Play a finished game's cards from the other seat.")
    ] = False,
    challenge: Annotated[
        str | None, typer.Option(metavar="CODE", help="Play the cards of a friend's game.")
    ] = None,
    position: Annotated[
        str | None, typer.Option("--from", metavar="ID", help="Play on from a position ID.")
    ] = None,
    score: Annotated[
        str | None, typer.Option(metavar="MINE-THEIRS", help="Play on from these scores.")
    ] = None,
    dealer: Annotated[bool, typer.Option("--dealer", help="With --score: you deal.")] = False,
    pone: Annotated[bool, typer.Option("--pone", help="With --score: you do not deal.")] = False,
    resume: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Take up this unfinished game.")
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Start a new game, beside any that are unfinished.")
    ] = False,
    cancel: Annotated[
        bool, typer.Option("--cancel", help="Leave a match that is between two games.")
    ] = False,
    player: PlayerName = None,
    seed: Seed = None,
    plain: Plain = False,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play this many games, then exit.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Resume your latest unfinished game, or start one."""
    if score and "*" in score and not (dealer and pone):
        dealer = bool(who_deals(score, dealer if dealer or pone else None))
        pone = not dealer
    _check_together(
        {"--best-of": best_of, "--match-points": match_points, "--duplicate": duplicate}
        | {"--challenge": challenge, "--from": position, "--score": score, "--resume": resume}
        | {"--dealer": dealer, "--pone": pone, "--with": company, "--partner": partner}
        | {"--hints": hints, "--opponent": opponent, "--table": table, "--count": count}
        | {"--seed": seed, "--cancel": cancel, "--new": new}
    )
    if game is not None and not duplicate:
        raise CribError(f"to play game {game} again from the other seat, add --duplicate")
    match: Length | None = None
    if best_of is not None:
        match = Length(best_of, in_points=False)
    elif match_points is not None:
        match = Length(match_points, in_points=True)
    choices = Choices(
        company=_company(company or [], partner, table),
        hints=hints,
        opponent=None if opponent is None else opponent_named(opponent),
        table=table,
        counting=count,
        match=write_length(match) if match else None,
    )
    way: Way = Fresh(choices) if new else Usual(choices)
    if resume is not None:
        way = Resume(resume)
    elif duplicate:
        way = Duplicate(choices, game or "")
    elif challenge is not None:
        way = Challenge(choices, challenge)
    elif score is not None:
        way = PlayOn(choices, FromScore(score, dealer))
    elif position is not None:
        way = PlayOn(choices, FromPosition(position))
    if cancel:
        with checked_session(data_folder(home), player, way) as session:
            print(api.leave_match(session, match_to_leave(session, choices)))
    else:
        play(data_folder(home), player, way, seed=seed, plain=plain, games=games)


def _check_together(options: dict[str, object]) -> None:
    given = [flag for flag, value in options.items() if value is not None and value is not False]
    if len(deciders := [flag for flag in given if flag in _DECIDERS.split()]) > 1:
        raise CribError(f"{' and '.join(deciders)} each decide what is played next, so choose one")
    for flag, (cause, others) in _BRINGS.items():
        if flag in given and (spare := [other for other in given if other in others.split()]):
            raise CribError(f"{cause}, so leave out {' and '.join(spare)}")
    roles = [flag for flag in given if flag in ("--dealer", "--pone")]
    if "--score" in given and len(roles) != 1:
        raise CribError("with --score, say who deals: give one of --dealer and --pone")
    if roles and "--score" not in given:
        raise CribError(f"{roles[0]} goes with --score, as --score 95-102 {roles[0]}")
    if "--hints" in given and not {"--with", "--partner"} & {*given}:
        raise CribError("--hints goes with --with; against the computer, hints are always allowed")


def _company(others: list[str], partner: str | None, table: str | None) -> tuple[str, ...]:
    if partner is not None:
        if table is not None and table.strip().lower() != "partners":
            raise CribError("--partner is for the partners table, so leave out --table")
        left, right, *more = others + ["computer"] * (2 - len(others))
        others = [left, partner, right, *more]
    return tuple("" if name.lower() == "computer" else name for name in map(clean_name, others))
