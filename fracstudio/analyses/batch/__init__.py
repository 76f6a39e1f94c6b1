"""One analysis or saved model over many files."""
