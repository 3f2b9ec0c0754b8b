"""How much the compiled engine has room for. Anything within these limits plays without a recompile."""

MAX_ROUNDS = 30
MAX_CITIES = 40  # sets of cities, cards, programmes and achievements are the bits of one integer
MAX_ROUTES = 128
MAX_HOTELS = 128
MAX_TICKETS = 128
MAX_CARDS = 32
MAX_EVENTS = 64
MAX_CHARACTERS = 16
MAX_ACHIEVEMENTS = 32
MAX_CATEGORIES = 20
MAX_BANKS = 8
MAX_AIRLINES = 6
MAX_BRANDS = 6
MAX_PROGRAMMES = MAX_BANKS + MAX_AIRLINES + MAX_BRANDS
MAX_HAND = 8
MAX_RACE_GOALS = 6
MAX_SPEND_WEIGHT = 1000  # one character's weights together
MAX_INCOME_CHUNKS = 30
MAX_MOVES = 64  # in one turn
CITY_LANES, CATEGORY_LANES = 64, 32  # room for them all, since vectors are quickest in powers of two

# Of one or two legs: at most the sum of the cities' squared degrees (de Caen's bound).
MAX_PATHS = MAX_ROUTES * (2 * MAX_ROUTES // (MAX_CITIES - 1) + MAX_CITIES - 1)
