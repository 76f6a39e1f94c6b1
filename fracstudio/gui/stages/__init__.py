"""Editing the stages of a frac job."""
