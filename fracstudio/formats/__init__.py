"""Readers, writers and the project store."""
