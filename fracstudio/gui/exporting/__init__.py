"""File > Export, and the report."""
