"""How people become members: asking, the league's link, approval and new personal links."""
