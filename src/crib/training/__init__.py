"""Builds the engine's tables from nothing."""
