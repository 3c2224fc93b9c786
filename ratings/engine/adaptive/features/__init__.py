"""From a match to the design matrix: sizes, sides, levels, statistics and handicaps."""
