"""Play from a tablet: this computer's address at home, the key, and the code to scan."""

import io
import os
import re
import secrets
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr
import segno

from crib.core.errors import CribError

KEY_FILE = "network.key"
KEY_BYTES = 16
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""Likeliest first: the later ones are also used by VPNs and containers."""
VIRTUAL_ADAPTER = re.compile(r"docker|br-|bridge|virbr|veth|vmnet|vbox|u?tun|wg|.*virtual", re.I)
WHITE_ON_BLACK, RESET = "\x1b[97;40m", "\x1b[0m"


def home_address(chosen: str | None = None) -> str:
    """Return the address chosen, or else this computer's likeliest. No packet is sent."""
    if chosen is not None:
        return _checked(chosen.strip())
    found = [
        (bool(VIRTUAL_ADAPTER.match(adapter.nice_name)), rank, own.ip)
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if isinstance(own.ip, str)
        for rank, network in enumerate(HOME_NETWORKS)
        if IPv4Address(own.ip) in network
    ]
    if not found:
        raise CribError("this computer is not on a home network; connect it, or give --address")
    return min(found)[-1]


def network_key(folder: Path, *, renew: bool = False) -> str:
    """Return the folder's key. It is kept, so that a tablet carries on after a restart."""
    path = folder / KEY_FILE
    if not renew and path.exists():
        kept = path.read_text("ascii", errors="replace").strip()
        if re.fullmatch(f"[0-9a-f]{{{2 * KEY_BYTES}}}", kept):
            return kept
    key = secrets.token_hex(KEY_BYTES)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(key + "\n")
    return key


def qr_code(link: str, *, encoding: str, colour: bool) -> str:
    """Draw a link's QR code in text. Colour makes it the right way round on a light terminal."""
    code = segno.make_qr(link, error="l")
    drawn = io.StringIO()
    if "▀▄█".encode(encoding, errors="replace").count(b"?"):
        if colour:
            code.terminal(drawn, border=2)
        return drawn.getvalue()
    code.terminal(drawn, compact=True, border=2)
    start, end = (WHITE_ON_BLACK, RESET) if colour else ("", "")
    return "".join(f"{start}{line}{end}\n" for line in drawn.getvalue().splitlines())


def _checked(text: str) -> str:
    try:
        address = IPv4Address(text)
    except ValueError:
        raise CribError(f'"{text[:40]}" is not an address such as 192.168.1.20') from None
    # Nothing is encrypted, so the key must not cross the internet.
    if address.is_global or address.is_unspecified:
        raise CribError(f"{address} is not an address on a home network, such as 192.168.1.20")
    return str(address)
