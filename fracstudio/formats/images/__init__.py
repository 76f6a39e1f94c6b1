"""Image logs and core photographs: reading them, and keeping them as compressed tiles."""
