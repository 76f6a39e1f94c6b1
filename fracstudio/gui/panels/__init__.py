"""The panels that serve every analysis."""
