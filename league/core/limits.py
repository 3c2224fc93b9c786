"""Limits on input, each set well above real use. docs/reference/limits.md lists them."""

# What is stored.
NAME_LENGTH = 60
NOTE_LENGTH = 2_000
REASON_LENGTH = 300  # of a ban or a dispute
KEY_LENGTH = 200
ALIASES = 50
IN_GAME_NAMES = 50  # of one player in one game
ACCOUNT_LENGTH = 80
DIVISIONS = 8
MAPS = 200  # in one game's pool
HANDICAPS = 20  # of one game
STATS = 30  # names of one game's further numbers, such as deaths
QUEUES = 6  # of one game
BAN_DAYS = 3_650
WEBHOOKS = 20
SERVERS = 50
WAITING_REQUESTS = 500  # to join
REQUEST_DAYS = 30  # for which one is kept
URL_LENGTH = 500
POSITIONS = 20  # that one team needs, in all
MATCHES_TO_BE_RANKED = 10_000  # that a season can ask for
SIDES_PER_MATCH = 100
RANK = 10_000
SCORE_SIZE = 1e12

# One request, or its answer.
REQUEST_BYTES = 1_000_000
FORM_FIELDS = 5_000
JSON_DEPTH = 20
PLAYERS_PER_REQUEST = 500
PAGE_SIZE = 500
NAMES_TO_PICK_FROM = 150

# Files.
UPLOAD_BYTES = 50_000_000
UNPACKED_WORKBOOK_BYTES = 200_000_000
UNPACKED_BACKUP_BYTES = 2_000_000_000
LOG_BATCH_BYTES = 20_000_000  # a server sends all that it has kept, once the site is back
FILE_ROWS = 1_000_000
FILE_COLUMNS = 500
FILE_CELLS = 5_000_000
PYTHON_LENGTH = 1_000_000  # characters; its parser takes a few hundred bytes for each
ROSTER_ROWS = 5_000
LEFT_OUT_ROWS = 200  # that an import lists; the rest are counted

# Pictures of end screens, and players' own.
PORTRAIT_SIDE = 256  # pixels, as it is kept
PICTURE_BYTES = 30_000_000
PICTURE_PIXELS = 70_000_000
PICTURE_COLUMNS = 60
PICTURE_MINUTES = 30  # for which one is kept
PICTURE_SECONDS = 60  # then its reading is stopped
PICTURES_WAITING = 20  # to be read

# Making teams.
TEAM_RULES = 100
PROPOSALS = 30
BALANCER_PLAYERS = 1_000
BALANCER_FILE_BYTES = 5_000_000

# In a row, for one name from one address.
WRONG_PASSWORDS = 10

# Per minute.
DOWNLOADS = 10
PICTURES_SENT = 10
BALANCER_RUNS = 30
WRONG_CODES = 10
GUEST_WRITES = 120
PICKER_VIEWS = 60
API_REQUESTS = 600
LOG_BATCHES = 6_000  # a server can send one at every tick

# Per hour, for the guests at one address.
NEW_PLAYERS = 200
NEW_GAMES = 20
QUEUE_INVITES = 60  # of one member
JOIN_REQUESTS = 60  # or from one Discord account
SPARE_WRONG_CODES = 100  # on top of those of each minute

# Calling one player who has not turned up, whoever calls.
SECONDS_BETWEEN_CALLS = 30
SECONDS_AFTER_AN_ANSWER = 120
CALLS_TO_ONE_MATCH = 3
CALLS_IN_AN_HOUR = 10

# The lab and the accuracy page, which are open to visitors.
LAB_PLAYERS = 300
LAB_SEATS = 40_000  # players times games
LAB_PASSED_SEATS = 100_000  # the same, times elo's passes
LAB_RATINGS_PER_SIDE = 12
LAB_NUMBER = 100_000  # the size of a typed rating, limit or share
LAB_SECONDS = 25  # then a run is stopped, a little before the browser gives up on it
# The latest matches of a real history. Work is as `league.lab.accuracy.latest` counts it.
SETTLING_MATCHES, SETTLING_WORK = 300, 6_000
ACCURACY_MATCHES, ACCURACY_WORK = 2_000, 40_000
