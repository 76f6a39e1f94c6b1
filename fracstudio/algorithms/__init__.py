"""Arrays in, arrays out. Nothing here knows of wells, files or Qt."""
