"""The field as a whole: its map, its overview of curves, and its tables of tops, wellheads and surveys."""
