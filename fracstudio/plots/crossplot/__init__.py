"""Crossplots and histograms of a well."""
