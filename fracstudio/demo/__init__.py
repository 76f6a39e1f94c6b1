"""A seeded synthetic field that suits every analysis."""
