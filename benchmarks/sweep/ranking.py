"""Printing the sweep's costs, the worst first."""

from collections.abc import Mapping

from benchmarks.sweep.visits import Cost

Costs = Mapping[str, Mapping[str, Cost]]
"""By career, the smallest first, and then by what was timed."""


def print_ranking(title: str, costs: Costs, *, proportional: bool = False) -> None:
    """Print each time in the smallest career, and how many times as long it is in the others."""
    smallest, *others = costs.values()
    names = [name for name, cost in smallest.items() if cost.proportional == proportional]
    if not names:
        return

    def growth(name: str) -> list[float]:
        return [career[name].seconds / smallest[name].seconds for career in others]

    first, *headings = costs
    print(f"\n{title}\n{'':<48}{first:>12}", *(f"{each:>17}" for each in headings), sep="")
    for name in sorted(names, key=lambda name: max(growth(name), default=0), reverse=True):
        start = f"{smallest[name].seconds * 1000:.1f} ms"
        cells = (
            f"{ratio:9.1f}x{career[name].megabytes:4.0f} MB"
            for ratio, career in zip(growth(name), others, strict=True)
        )
        print(f"{name:<48}{start:>12}", *cells, sep="")
