"""Charts as SVG. Pure: nothing here imports Django."""
