"""The views of a catalog of events, and the tools that edit its planes."""
