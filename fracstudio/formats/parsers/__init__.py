"""From a file's bytes to sheets of named columns: one module a format, and the one table reader."""
