"""Picks in the window: their stereonet and table, and picking on an image log."""
