"""Immutable data: the project and everything in it."""
