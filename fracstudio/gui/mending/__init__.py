"""The Curves menu and its panel: mend, calculate and rename curves, with a preview on the tracks."""
