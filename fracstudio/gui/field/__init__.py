"""The Map and Overview panels."""
