"""`crib serve`"""

import sys
import threading
from contextlib import suppress
from typing import Annotated

import typer

from crib.cli.options import Home, Opponent, PlayerName, Seed
from crib.storage.home import data_folder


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
    home: Home = None,
) -> None:
    """Play in your web browser."""
    from crib.web.app import LOOPBACK, create_app
    from crib.web.network import home_address, network_key
    from crib.web.server import listen, run

    folder = data_folder(home)
    network = network or new_key or address is not None
    address = home_address(address) if network else LOOPBACK
    with listen(address, port) as listener, suppress(KeyboardInterrupt):
        key = network_key(folder, renew=new_key) if network else None
        app = create_app(
            folder, address=address, key=key, player=player, opponent=opponent, seed=seed
        )
        link = f"http://{address}:{listener.getsockname()[1]}/" + (f"?key={key}" if key else "")
        _announce(link, network)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=_open, args=(link,), daemon=True).start()
        run(app, listener)
    print("\nCrib has stopped. Your game is saved.")


def _announce(link: str, network: bool) -> None:
    from crib.web.network import qr_code

    print(f"Crib is at {link}")
    if network:
        print("Open that link on your tablet, or point its camera at this code.\n")
        print(qr_code(link, encoding=sys.stdout.encoding, colour=sys.stdout.isatty()))
        print("Anyone on your network who has the link can play, and read your games.")
    print("Leave this window open while you play. Press Ctrl-C to stop.", flush=True)


def _open(link: str) -> None:
    import webbrowser

    if not webbrowser.open(link):
        print("No browser opened, so copy the link into yours.", flush=True)
