"""The remarks manager and the hall of shame. Every change is answered with the whole book."""

from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.routing import Route

from crib.career.career import hall_of_shame
from crib.narration.career import shame_words
from crib.narration.remarks import Frequency
from crib.narration.remarks.book import MAX_REMARK
from crib.web.http import endpoint
from crib.web.sitting import Sitting


class New(BaseModel, extra="forbid"):
    occasion: str
    text: str


class Named(BaseModel, extra="forbid"):
    id: str


class Reworded(Named):
    text: str


class HowOften(BaseModel, extra="forbid"):
    frequency: str


@endpoint
def remarks(sitting: Sitting, _: Request) -> dict[str, Any]:
    """Every occasion with its remarks, removed ones too, and how often they come."""
    return _book(sitting)


@endpoint(New)
def add(sitting: Sitting, _: Request, new: New) -> dict[str, Any]:
    """Add a remark of the player's own."""
    return _book(sitting, sitting.session.remarks.add(new.occasion, new.text).id)


@endpoint(Reworded)
def edit(sitting: Sitting, _: Request, reworded: Reworded) -> dict[str, Any]:
    """Reword a remark."""
    return _book(sitting, sitting.session.remarks.edit(reworded.id, reworded.text).id)


@endpoint(Named)
def remove(sitting: Sitting, _: Request, named: Named) -> dict[str, Any]:
    """Take a remark out of use."""
    return _book(sitting, sitting.session.remarks.remove(named.id).id)


@endpoint(Named)
def restore(sitting: Sitting, _: Request, named: Named) -> dict[str, Any]:
    """Put a remark back in use, and a built-in one back to its original words."""
    return _book(sitting, sitting.session.remarks.restore(named.id).id)


@endpoint
def restore_all(sitting: Sitting, _: Request) -> dict[str, Any]:
    """Put every built-in remark back as it was. The player's own are left alone."""
    sitting.session.remarks.restore_all()
    return _book(sitting)


@endpoint(HowOften)
def frequency(sitting: Sitting, _: Request, chosen: HowOften) -> dict[str, Any]:
    """Choose how often remarks come."""
    sitting.session.remarks.set_frequency(chosen.frequency)
    return _book(sitting)


@endpoint
def shame(sitting: Sitting, _: Request) -> dict[str, Any]:
    """The worst skunks that anyone has taken, worst first."""
    hall = hall_of_shame(sitting.session.db)
    return {"skunks": [entry.as_json() | {"words": shame_words(entry)} for entry in hall]}


def _book(sitting: Sitting, changed: str | None = None) -> dict[str, Any]:
    book = sitting.session.remarks
    every = book.list(removed=True)
    return {
        "changed": changed,
        "frequency": book.frequency(),
        "frequencies": list(Frequency),
        "longest": MAX_REMARK,
        "occasions": [
            {
                "name": occasion.name,
                "description": occasion.description,
                "remarks": [each.as_json() for each in every if each.occasion == occasion.name],
            }
            for occasion in book.occasions()
        ],
    }


ROUTES = [
    Route("/api/remarks", remarks),
    Route("/api/remarks/add", add, methods=["POST"]),
    Route("/api/remarks/edit", edit, methods=["POST"]),
    Route("/api/remarks/remove", remove, methods=["POST"]),
    Route("/api/remarks/restore", restore, methods=["POST"]),
    Route("/api/remarks/restore-all", restore_all, methods=["POST"]),
    Route("/api/remarks/frequency", frequency, methods=["POST"]),
    Route("/api/shame", shame),
]
