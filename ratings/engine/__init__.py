"""The rating maths. Pure NumPy: nothing here imports Django."""
