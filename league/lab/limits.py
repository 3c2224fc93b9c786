"""How much a visitor may ask of the lab and of the accuracy page. docs/lab.md lists them."""

PLAYERS = 300
SEATS = 40_000  # players times games
PASSED_SEATS = 100_000  # the same, times elo's passes
RATINGS_PER_SIDE = 12
NUMBER = 100_000  # the size of a typed rating, limit or share
# The latest matches of a real history. Work is as `accuracy.latest` counts it.
SETTLING_MATCHES, SETTLING_WORK = 300, 6_000
ACCURACY_MATCHES, ACCURACY_WORK = 2_000, 40_000
SECONDS = 25  # then the run is stopped, a little before the browser gives up on it
