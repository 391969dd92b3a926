"""`crib serve`"""

import socket

from crib.cli.options import Home, PlayerName
from crib.storage.home import data_folder


def command(
    port: int = 8121,
    browser: bool = True,
    player: PlayerName = None,
    opponent: str | None = None,
    seed: int | None = None,
    home: Home = None,
) -> None:
    """Play in your web browser."""
    from crib.web.app import create_app
    from crib.web.server import run

    app = create_app(data_folder(home), player=player, opponent=opponent, seed=seed)
    listener = socket.create_server(("127.0.0.1", port))
    print(f"Crib is at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    run(app, listener)
