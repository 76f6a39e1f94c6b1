"""The Crossplot panel."""
