"""The compiled loops. Importing them loads Numba and, the first time, compiles them."""
