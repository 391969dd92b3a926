"""`crib host`"""

import gc
import json
from contextlib import suppress
from ipaddress import IPv4Address, ip_network
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from crib.api.hosting import open_hall
from crib.cli.agreeing import Yes
from crib.cli.jobs import OneThread
from crib.cli.options import HomeOption, Json
from crib.cli.printing import agreed
from crib.core.errors import CribError
from crib.features.friends import upkeep
from crib.features.friends.hall import Hall
from crib.notation.text import printable
from crib.storage.folder import data_folder
from crib.text.words import counted
from crib.web.app import create_app
from crib.web.guard import LOOPBACK
from crib.web.hosting import Hosting
from crib.web.server import allow_many_connections, listen, run

COLLECT_AFTER = (50_000, 50, 100)
"""At its usual thresholds, Python often stops all play to sweep every table in memory."""


def command(
    port: Annotated[
        int | None,
        typer.Option(metavar="P", min=0, max=65535, help="By default 8121, or the next one free."),
    ] = None,
    address: Annotated[
        str, typer.Option(metavar="IP", help="Where to listen. 0.0.0.0 is every address.")
    ] = LOOPBACK,
    url: Annotated[
        str | None, typer.Option(metavar="PUBLIC", help="The address that guests use, for links.")
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="IP", help="Believe this proxy about who is asking. Repeat for more."),
    ] = None,
    guests: Annotated[bool, typer.Option("--guests", help="List the guests, and exit.")] = False,
    remove_guest: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=10**9, help="Delete a guest's data, and exit."),
    ] = None,
    backup: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Copy everything there, and exit.")
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Serve many people, who play one another by link. They need only a browser."""
    folder = data_folder(home)
    if guests or remove_guest or backup:
        if not (folder / "host").is_dir():
            raise CribError(f"no host has run in {folder}; give its folder with --home")
        with open_hall(folder) as hall:
            if backup:
                _back_up(hall, backup)
            elif remove_guest:
                _remove_guest(hall, remove_guest, yes=yes)
            else:
                _list_guests(hall, as_json=as_json)
        return
    address = _address(address)
    public = _public(url) if url else None
    proxies = [_proxy(each) for each in proxy or ()]
    allow_many_connections()
    gc.set_threshold(*COLLECT_AFTER)
    with (
        listen(address, port) as listener,
        open_hall(folder, OneThread()) as hall,
        suppress(KeyboardInterrupt),
    ):
        app = create_app(None, address=address, hosting=Hosting(hall, public), public=public)
        own = f"http://{address}:{listener.getsockname()[1]}/"
        print(f"Crib is hosting at {own}" + (f" for {public}" if public else ""))
        if address == LOOPBACK and not public:
            print("Only this computer can reach it. Give --address, or --url behind a proxy.")
        print("Press Ctrl-C to stop. Every move is saved as it is made.", flush=True)
        run(app, listener, proxies)
    print("\nCrib has stopped. Every game is saved.")


def _back_up(hall: Hall, folder: Path) -> None:
    guests = upkeep.back_up(hall, folder)
    print(f"Copied {counted(guests, 'guest')} and their games to {folder}")


def _list_guests(hall: Hall, *, as_json: bool) -> None:
    guests = upkeep.register(hall)
    if as_json:
        print(json.dumps({"guests": [each._asdict() for each in guests]}))
    else:
        print("\n".join(map(_line, guests)) or "There are no guests yet.")


def _remove_guest(hall: Hall, guest: int, *, yes: bool) -> None:
    register = {each.guest: each for each in upkeep.register(hall)}
    if guest not in register:
        raise CribError(f"there is no guest {guest}; crib host --guests lists them")
    if yes or agreed(f"{_line(register[guest])}\nDelete all their data, for good?"):
        upkeep.remove_guest(hall, guest)
        print(f"Guest {guest} is removed.")
    else:
        print("Nothing was changed.")


def _line(each: upkeep.Registered) -> str:
    names = printable(", ".join(each.names))
    return f"{each.guest:>5}  {names}, since {each.joined}, at {counted(each.tables, 'table')}"


def _address(text: str) -> str:
    try:
        return str(IPv4Address(text.strip()))
    except ValueError:
        raise CribError(f'"{text[:40]}" is not an address such as 192.168.1.20') from None


def _proxy(text: str) -> str:
    try:
        return str(ip_network(text.strip()))
    except ValueError:
        raise CribError(f'"{text[:40]}" is not a proxy\'s address, such as 127.0.0.1') from None


def _public(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        usual = parts.port == {"http": 80, "https": 443}.get(parts.scheme)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and not (parts.query or parts.username)
        ):
            place = parts.hostname if usual else parts.netloc.lower()
            return f"{parts.scheme}://{place}{parts.path.rstrip('/')}/"
    raise CribError(f'"{url[:60]}" is not an address such as https://crib.example.org')
