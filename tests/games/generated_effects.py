"""Valid effects at random, over the whole of a game's vocabulary."""

from odyssey_sim.effects import notation
from odyssey_sim.effects.vocabulary import MAX_EFFECTS, MAX_TESTS, Kind

TURN_ORDERS = ["fixed", "rotate", "snake", "trailing_first"]
_SIGNS = ["==", "!=", "<", "<=", ">", ">="]
_LARGE_COUNTS = {"points": 60_000, "miles": 20_000, "vp": 40, "behind": 15, "round": 8, "cities_needed": 20}


class EffectWriter:
    def __init__(self, random, vocabulary, names, *, extremes):
        """`names` has the ids of each kind of thing. `extremes` is the chance of an amount at its limit."""
        self.random, self.words, self.extremes = random, vocabulary, extremes
        self.names = {"seat": notation.SEATS, **names}

    def effects(self):
        count = self.random.choice([1, 3, 10, 20, MAX_EFFECTS])
        return {f"effect{number}": self.effect() for number in range(count)}

    def effect(self):
        pick, actions = self.random.choice, self.words.actions
        is_rich = self.random.random() < 0.6  # these have the most keys, and so the most to go wrong
        do = pick([word for word, each in actions.items() if each.purse or each.is_modifier or not is_rich])
        action = actions[do]
        moves = [word for word, each in self.words.triggers.items() if each.noun and action.is_modifier]
        when = action.only_when or pick([*self.words.triggers, *moves * 3])
        trigger = self.words.triggers[when]
        effect = {"when": when, "do": do, "to": pick(notation.RECIPIENTS), **self._owner(when)}
        effect |= {
            "if": [self._condition(trigger, action) for _ in range(pick([0, 0, 1, 1, 1, 2, MAX_TESTS]))]
        }
        effect |= {"limit": pick(["none", *notation.LIMITS]), **self._payment(action)}
        if targets := self._targets(action):
            effect["target"] = pick(targets)
        if action.is_modifier:
            self._give_span(effect, trigger, action)
        if action.only_when:
            effect["to"] = "actor"
        if trigger.no_charges and action.purse == "points" and (action.takes or effect["amount"] < 0):
            return self.effect()
        if "brand_nights" in str(effect):
            effect["brand"] = pick(self.names["hotel brand"])
        if self.random.random() < 0.02:
            effect["enabled"] = False
        return {key: value for key, value in effect.items() if value not in (None, "", "none")}

    def _owner(self, when):
        pick, kinds = self.random.choice, self.words.owners
        branches = [branch for branch, kind in kinds.items() if self.names[kind.names]]
        owner, by = pick([*branches, "everyone", "table"]), pick(["owner", *notation.ACTORS])
        kind = kinds.get(owner)
        has_no_rival = owner == "table" or (kind and kind.is_drawn and kind.gained_at == when)
        return {
            "owner": f"{owner}.{pick(self.names[kind.names])}" if kind else owner,
            "by": "anyone" if by == "rival" and has_no_rival else by,
        }

    def _condition(self, trigger, action):
        pick, readings = self.random.choice, self.words.readings
        kind = pick(
            [Kind.COUNT, *(each.kind for each in readings.values() if each.kind != Kind.COUNT)]
            + [Kind.COUNT] * 8
        )
        word = pick([word for word, each in readings.items() if each.kind == kind])
        reading = readings[word]
        is_personal = "{who}" in reading.phrase or "{their}" in reading.phrase
        subject = pick(["", "", "not "]) + pick(["", "owner_" * is_personal]) + word
        if kind == Kind.COUNT:
            return f"{subject} {pick(_SIGNS)} {self.random.randint(0, _LARGE_COUNTS.get(word, 4))}"
        if kind in (Kind.FLAG, Kind.PLACE):
            return subject
        names = self.names[reading.names]
        chosen = self.random.sample(names, self.random.randint(1, (len(names) + 1) // 2))
        return f"{subject} {pick(['==', '!='])} {' or '.join(chosen)}"

    def _payment(self, action):
        pick, amounts = self.random.choice, action.amounts
        if amounts is None:
            return {}
        usual = {"score": 4, "points": 9000}.get(action.purse, 60)
        amount = self.random.randint(max(amounts[0], -usual), min(amounts[-1], usual))
        payment = {
            "amount": pick([amounts[0], 0, amounts[-1]]) if self.random.random() < self.extremes else amount
        }
        if action.purse and self.random.random() < 0.3:
            word = pick([word for word, each in self.words.readings.items() if each.nouns[0]])
            size = pick([1, 2, 3]) * (10_000 if _LARGE_COUNTS.get(word, 0) > 10_000 else 1)
            payment["per"] = pick([word, f"{size} {word}", f"{size} {word}"])
        if action.takes:
            payment["from"] = pick([None, *notation.PAYERS])
        return payment

    def _targets(self, action):
        """Those of one kind, so that the many cities do not crowd out the rest."""
        kinds = [self.names[kind] for kind in action.target] + [list(action.target_words)]
        return self.random.choice([each for each in kinds if each] or [[]])

    def _give_span(self, effect, trigger, action):
        pick, is_block = self.random.choice, action.amounts is None
        spans = [span for span in notation.SPANS if not (is_block and span == "until_used")]
        effect["lasts"] = pick([None, pick(spans)])
        if trigger.noun and not effect["lasts"]:
            effect["to"] = pick(["owner", "actor"])
            effect["limit"] = None if is_block else effect["limit"]
