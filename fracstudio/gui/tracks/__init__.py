"""The Logs panel."""
