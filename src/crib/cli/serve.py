"""`crib serve`"""

import sys
import threading
import webbrowser
from contextlib import nullcontext, suppress
from typing import Annotated

import typer

from crib.api.hosting import open_hall
from crib.api.play import open_home
from crib.cli.jobs import OneThread, Threads
from crib.cli.options import HomeOption, Opponent, PlayerName, Seed
from crib.notation.text import clean_name
from crib.players.roster import opponent_named
from crib.storage.folder import data_folder
from crib.table.people import last_person, sign_in_notices
from crib.table.session import sign_in
from crib.table.settings import OPPONENT, Settings
from crib.web.app import create_app
from crib.web.guard import LOOPBACK
from crib.web.hosting import Hosting
from crib.web.network import home_address, network_key, qr_code
from crib.web.server import listen, run


def command(
    port: Annotated[
        int | None,
        typer.Option(metavar="P", min=0, max=65535, help="By default 8121, or the next one free."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the link, but do not open it.")
    ] = False,
    network: Annotated[
        bool, typer.Option("--network", help="Let a tablet on your home network play, with a key.")
    ] = False,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="As --network, at this one of the computer's addresses."),
    ] = None,
    new_key: Annotated[
        bool, typer.Option("--new-key", help="As --network, but earlier links stop working.")
    ] = False,
    opponent: Opponent = None,
    player: PlayerName = None,
    seed: Seed = None,
    home: HomeOption = None,
) -> None:
    """Play in your web browser."""
    folder = data_folder(home)
    player = None if player is None else clean_name(player)
    opponent = None if opponent is None else opponent_named(opponent)
    network = network or new_key or address is not None
    address = home_address(address) if network else LOOPBACK
    with (
        listen(address, port) as listener,
        open_home(folder, jobs=Threads(), seed=seed) as opened,
        open_hall(folder, OneThread(), opened) if network else nullcontext() as hall,
        suppress(KeyboardInterrupt),
    ):
        suggested = None
        if player:
            for notice in sign_in_notices(opened.db, player):
                print(notice)
            suggested = sign_in(opened, player).person.uid
        if opponent:
            Settings(opened.db, last_person(opened.db))[OPPONENT] = opponent
        key = network_key(folder, renew=new_key) if network else None
        hosting = Hosting(hall) if hall else None
        app = create_app(opened, address=address, key=key, hosting=hosting, suggested=suggested)
        link = f"http://{address}:{listener.getsockname()[1]}/" + (f"?key={key}" if key else "")
        _announce(link, network)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=_open, args=(link,), daemon=True).start()
        run(app, listener)
    print("\nCrib has stopped. Your game is saved.")


def _announce(link: str, network: bool) -> None:
    print(f"Crib is at {link}")
    if network:
        print("Open that link on your tablet, or point its camera at this code.\n")
        print(qr_code(link, encoding=sys.stdout.encoding, colour=sys.stdout.isatty()))
        print("Anyone on your network who has the link can play, and read your games.")
        print('To play someone on another device, choose "A friend by link" instead.')
    print("Leave this window open while you play. Press Ctrl-C to stop.", flush=True)


def _open(link: str) -> None:
    if not webbrowser.open(link):
        print("No browser opened, so copy the link into yours.", flush=True)
