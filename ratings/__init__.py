"""What the matches mean: ratings, and the engine that computes them."""
