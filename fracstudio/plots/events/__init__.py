"""Plots of events and fracture planes, for the screen and for print."""
