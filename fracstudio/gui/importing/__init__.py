"""Importing files: reading them as a job, the preview, and the edit that takes them in."""
