"""Making sure before a reset."""

import sys

from crib.core.errors import CribError

_LONGEST_ANSWER = 100


def agreed(question: str) -> bool:
    print(f"{question} Type yes or no [no]: ", end="", flush=True)
    answer = b"" if sys.stdin is None else sys.stdin.buffer.readline(_LONGEST_ANSWER)
    if not answer:
        print()
        raise CribError("no answer came, so nothing was changed; --yes resets without asking")
    return answer.decode("utf-8-sig", errors="replace").strip().lower() in ("y", "yes")
