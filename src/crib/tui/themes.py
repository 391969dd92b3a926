"""The colours, dark and light. `crib.tcss` says where each goes."""

from textual.theme import Theme

DARK = Theme(
    name="crib-dark",
    dark=True,
    primary="#2f7d5b",
    accent="#f2c760",
    foreground="#ece7da",
    background="#151a18",
    surface="#1e2522",
    panel="#2b3430",
    error="#ff8a7a",
    variables={
        "felt": "#17503a",
        "felt-ink": "#d5e8dc",
        "felt-faint": "#6fa58b",
        "felt-strong": "#ffdf8a",
        "wood": "#4a2f1b",
        "wood-ink": "#cfae85",
        "mine": "#ffd95e",
        "theirs": "#8fd3ff",
        "third": "#ffa8d9",
        "paper": "#f7f3e8",
        "paper-dim": "#9fb3a6",
    },
)
LIGHT = Theme(
    name="crib-light",
    dark=False,
    primary="#1f6b4a",
    accent="#7a4200",
    foreground="#22211d",
    background="#f6f2e7",
    surface="#fffdf7",
    panel="#e2dbc8",
    error="#a81c10",
    variables={
        "felt": "#9ccbae",
        "felt-ink": "#143826",
        "felt-faint": "#41765a",
        "felt-strong": "#10281b",
        "wood": "#e6c795",
        "wood-ink": "#654219",
        "mine": "#a3200f",
        "theirs": "#0f4a9c",
        "third": "#14591f",
        "paper": "#ffffff",
        "paper-dim": "#c6dccd",
    },
)
THEMES = {"dark": DARK, "light": LIGHT}
