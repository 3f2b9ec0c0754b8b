from odyssey_sim.core.trees import changes, flatten

BEFORE = {"rounds": 10, "cards": {"a": {"fee": 1}, "b": {"fee": 2}}}


def test_a_tree_flattens_to_dotted_keys():
    assert flatten(BEFORE) == {"rounds": 10, "cards.a.fee": 1, "cards.b.fee": 2}


def test_an_entry_that_comes_or_goes_is_one_change():
    after = {"rounds": 10, "cards": {"b": {"fee": 3}, "c": {"fee": 4}}}
    assert [(each.key, each.before, each.after) for each in changes(BEFORE, after)] == [
        ("cards.a", {"fee": 1}, None),
        ("cards.b.fee", 2, 3),
        ("cards.c", None, {"fee": 4}),
    ]


def test_order_counts_only_when_asked():
    swapped = BEFORE | {"cards": dict(reversed(BEFORE["cards"].items()))}
    assert list(changes(BEFORE, swapped)) == []
    assert [each.key for each in changes(BEFORE, swapped, ordered=True)] == ["cards"]
