"""The default system: Gaussian beliefs under several hypotheses, weighted by their accuracy."""
