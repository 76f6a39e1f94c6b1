"""The correlation panel: wells side by side, painted alike on screen and on paper."""
