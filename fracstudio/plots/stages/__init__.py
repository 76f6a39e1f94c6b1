"""The plots of a stage of a frac job, or of all its stages."""
