"""Mended and derived curves. Each is a result of its own, whose recipe holds its steps or its formula."""
