"""The plain front end: lines of ASCII, for any terminal, a pipe or a screen reader."""
