"""Editing what the pay analysis works from: zone parameters, layers and their test results."""
