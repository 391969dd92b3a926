"""Words and remarks for what happens, shared by all front ends."""
