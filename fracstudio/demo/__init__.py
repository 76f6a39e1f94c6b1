"""A seeded synthetic field that suits all four analyses."""
