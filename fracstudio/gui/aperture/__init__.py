"""Depth matching of samples, and the tools that edit the bad-hole mask and where a prediction is shown."""
