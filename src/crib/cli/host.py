"""`crib host`"""

import gc
import json
import sys
from contextlib import suppress
from ipaddress import IPv4Address, ip_network
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from crib.api.hosting import open_hall
from crib.api.routing import as_data
from crib.cli.agreeing import Yes
from crib.cli.jobs import OneThread
from crib.cli.options import HomeOption, Json
from crib.cli.printing import agreed
from crib.core.errors import CribError
from crib.engine.loading import keep_spares
from crib.features.friends import keys, register, restoring, subscribing, upkeep
from crib.features.friends.hall import Hall
from crib.notation.text import printable
from crib.storage.folder import HOST, data_folder
from crib.text.words import counted, listed
from crib.web.app import create_app
from crib.web.guard import EVERY_ADDRESS, LOOPBACK
from crib.web.hosting import Hosting
from crib.web.server import USUAL_PORT, allow_many_connections, listen, run

COLLECT_AFTER = (50_000, 50, 100)
"""At its usual thresholds, Python often stops all play to sweep every table in memory."""
SWITCH_SECONDS = 0.0003
"""How long a busy thread keeps Python from one that waits. A move would wait 5 ms many times."""
SPARE_ENGINES = 2
"""One for a guest's long analysis and one for the unasked reviews, so that neither stops a move."""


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
    link_guest: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=10**9, help="Print a new private link, and exit."),
    ] = None,
    backup: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Copy everything there, and exit.")
    ] = None,
    restore: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Put that backup in place, and exit.")
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Serve many people, who play one another by link. They need only a browser."""
    folder = data_folder(home)
    address = _address(address)
    public = _public(url) if url else None
    if sum(map(bool, (guests or remove_guest or backup, link_guest, restore))) > 1:
        raise CribError("--link-guest and --restore each go alone; do one thing at a time")
    if restore:
        _restore(folder, restore)
        return
    if guests or remove_guest or link_guest or backup:
        restoring.finish_killed_restore(folder)
        if not (folder / HOST).is_dir():
            raise CribError(f"no host has run in {folder}; give its folder with --home")
        with open_hall(folder) as hall:
            if backup:
                _back_up(hall, backup)
            elif remove_guest:
                _remove_guest(hall, remove_guest, yes=yes)
            elif link_guest:
                _link_guest(hall, link_guest, public, as_json=as_json)
            else:
                _list_guests(hall, as_json=as_json)
        return
    proxies = [_proxy(each) for each in proxy or ()]
    allow_many_connections()
    gc.set_threshold(*COLLECT_AFTER)
    sys.setswitchinterval(SWITCH_SECONDS)
    keep_spares(SPARE_ENGINES)
    with (
        restoring.host_lock(folder),
        listen(address, port) as listener,
        open_hall(folder, OneThread()) as hall,
        suppress(KeyboardInterrupt),
    ):
        app = create_app(None, address=address, hosting=Hosting(hall, public), public=public)
        own = f"http://{address}:{listener.getsockname()[1]}/"
        register.note_address(hall.db, public or (None if address == EVERY_ADDRESS else own))
        print(f"Crib is hosting at {own}" + (f" for {public}" if public else ""))
        if address == LOOPBACK and not public:
            print("Only this computer can reach it. Give --address, or --url behind a proxy.")
        if not subscribing.has_library():
            print(subscribing.NO_LIBRARY)
        print("Press Ctrl-C to stop. Every move is saved as it is made.", flush=True)
        run(app, listener, proxies)
    print("\nCrib has stopped. Every game is saved.")


def _back_up(hall: Hall, folder: Path) -> None:
    guests = upkeep.back_up(hall, folder)
    print(f"Copied {counted(guests, 'guest')} and their games to {folder}")


def _restore(folder: Path, backup: Path) -> None:
    guests, kept, removed = restoring.restore(folder, backup)
    print(f"Restored {counted(guests, 'guest')} and their games from {backup}")
    if kept:
        print(f"What was here before is kept in {kept}")
    if removed is None:
        print(
            "No register here could say who has been signed out since that backup, so its cookies"
            " and private links all work. Anyone who replaced theirs since should do so again."
        )
    for guest in removed or ():
        print(
            f"Guest {guest} was removed after that backup, and stays signed out."
            f" Use --link-guest {guest} to let them in, or --remove-guest {guest} again."
        )


def _list_guests(hall: Hall, *, as_json: bool) -> None:
    guests = register.guests_of(hall)
    if as_json:
        print(json.dumps({"guests": as_data(guests)}))
    else:
        print("\n".join(map(_line, guests)) or "There are no guests yet.")


def _remove_guest(hall: Hall, guest: int, *, yes: bool) -> None:
    line = _line(_registered(hall, guest))
    if yes or agreed(f"{line}\nDelete all their data, for good?"):
        upkeep.remove_guest(hall, guest)
        print(f"Guest {guest} is removed.")
    else:
        print("Nothing was changed.")


def _link_guest(hall: Hall, guest: int, public: str | None, *, as_json: bool) -> None:
    """Print a guest's new private link alone, so that a script can take it, and say whose it is."""
    notes = [
        _line(_registered(hall, guest)).strip(),
        "Whoever has this link can play as them. Any earlier one has stopped working.",
    ]
    address = public or register.last_address(hall.db)
    if address is None:
        address = f"http://{LOOPBACK}:{USUAL_PORT}/"
        notes.append("Crib does not know the address that guests use. Give it with --url.")
    link = f"{address}#/me/{keys.new_key(hall.db, guest, 'link')}"
    print("\n".join(notes), file=sys.stderr)
    print(json.dumps({"guest": guest, "link": link}) if as_json else link)


def _registered(hall: Hall, guest: int) -> register.Registered:
    if (found := register.find_guest(hall, guest)) is None:
        raise CribError(f"there is no guest {guest}; crib host --guests lists them")
    return found


def _line(each: register.Registered) -> str:
    parts = [", ".join(each.names) or "No name", f"since {each.joined}"]
    if each.last_here:
        parts.append(f"last here {each.last_here[:16].replace('T', ' ')}")
    parts.append(f"at {counted(each.tables, 'table')}")
    if each.plays:
        parts.append("plays " + listed([f"{name} (guest {guest})" for guest, name in each.plays]))
    return f"{each.guest:>5}  {printable(', '.join(parts))}"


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
