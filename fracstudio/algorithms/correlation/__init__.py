"""Carrying tops from picked wells to others, by matching their logs. docs/methods/correlation.md explains it.

Every depth here is vertical, in metres, and from sea level where that is known.
"""
