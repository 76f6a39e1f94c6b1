"""Lithology by active learning: ALCL, the depth-aware learner, and what they share."""
