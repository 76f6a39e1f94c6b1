"""pyqtgraph items and layouts, written once for screen and print."""
