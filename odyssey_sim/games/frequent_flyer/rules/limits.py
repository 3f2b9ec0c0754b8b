"""How much the compiled engine has room for. Anything within these limits plays without a recompile."""

FEWEST_PLAYERS, MAX_PLAYERS = 2, 4
MAX_CITIES = 40  # a set of cities is the bits of one integer
MAX_SPACES = 255  # in one flight
MAX_CARD_KINDS = 128  # rows of one deck's table
MAX_DECK = 256  # cards in one deck, copies included
MAX_VISITS = 10  # per city; with MAX_CITIES, it keeps scores within the score histogram
ROUNDS_TRACKED = 100  # for how many rounds the leader is noted
MAX_TURN_LIMIT = 5000  # keeps sums of squared game lengths within 64 bits
