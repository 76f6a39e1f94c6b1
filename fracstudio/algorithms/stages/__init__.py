"""The figures of one stage of a frac job: its pumping, the shape of its events, their magnitudes and their volume."""
