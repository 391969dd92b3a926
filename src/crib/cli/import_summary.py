"""The preview of an import, as lines for a terminal."""

from collections.abc import Sequence

from crib.features.records.preview import ImportPreview
from crib.features.records.sheets.reading import Column


def summary_lines(preview: ImportPreview) -> list[str]:
    """Return all of a preview but its headline and its notes."""
    lines = []
    for question in preview.questions:
        lines += _part(question.words, [f"{a.words}: {a.option}" for a in question.answers])
    people = [
        f"{each.name}{' (new here)' if each.is_new else ''}, {each.words}"
        for each in preview.people
    ]
    lines += _part("Faults:", preview.faults)
    lines += _part("Mismatches:", preview.mismatches)
    lines += _part("Games:", preview.games)
    lines += _part("People:", people)
    lines += known_lines(preview)
    lines += _part("Left out:", preview.left_out)
    lines += _part("Columns:", [_column(at, each) for at, each in enumerate(preview.columns, 1)])
    if preview.day_first is not None:
        lines += ["", f"Dates are read with the {'day' if preview.day_first else 'month'} first."]
    return lines


def known_lines(preview: ImportPreview) -> list[str]:
    """Return the rows that are known already, and how to add one all the same."""
    skipped = [row for row in preview.known_rows if not row.adding]
    lines = _part(preview.known_words, [f"Line {r.line}: {r.words} {r.why}" for r in skipped])
    if addable := [row.line for row in skipped if row.can_add]:
        advice = f"name its line, as in --add-anyway {addable[-1]}"
        lines.append(f"To add one that is really another game, {advice}")
    return lines


def _column(number: int, column: Column) -> str:
    examples = f" ({', '.join(column.examples)})" if column.examples else ""
    return f"{column.heading or f'Column {number}'}: {column.role}{examples}"


def _part(heading: str, lines: Sequence[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)] if lines else []
