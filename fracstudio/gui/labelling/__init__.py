"""Labelling lithology: the dialog, the class editor and the tools on the tracks."""
