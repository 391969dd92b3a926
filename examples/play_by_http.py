"""Play one game against the computer through a running `crib serve`, at the address given."""

import json
import sys
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open


def post(path, **body):
    with fetch(f"{sys.argv[1].rstrip('/')}/api/{path}", json.dumps(body).encode()) as response:
        return json.load(response)


view = post("table/sit", name="Robot", opponent="club", table="standard", counting="auto")
while view["prompt"]["ask"] != "over":
    if view["prompt"]["ask"] == "toss":
        cards = view["frames"][-1]["hand"][: view["rules"]["tossed"]]
    else:
        cards = view["prompt"]["playable"][:1]  # With no cards, an answer cuts or goes on.
    view = post("table/answer", game=view["game"], version=view["version"], cards=cards)
print(view["frames"][-1]["result"])
