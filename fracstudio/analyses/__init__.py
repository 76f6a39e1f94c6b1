"""User tasks: each picks curves, converts units, calls an algorithm and returns results."""
