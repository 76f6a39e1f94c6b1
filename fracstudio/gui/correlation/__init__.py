"""The correlation panel, and reviewing proposed tops in it."""
