"""What `fracstudio fractures` writes."""

from fracstudio.analyses.command import Command

COMMAND = Command(writes=("fractures_zones.csv", "fractures_sets.csv"))
