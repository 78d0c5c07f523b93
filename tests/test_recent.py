from ladeca.recent import Recent


def test_what_was_used_longest_ago_makes_way_and_the_latest_always_stays():
    recent = Recent(10)
    for name in "abc":
        recent.put(name, name.upper(), 3)
    recent.get("a")
    recent.put("d", "D", 3)
    assert [recent.get(name) for name in "abcd"] == ["A", None, "C", "D"]

    recent.put("huge", "H", 1000)
    assert [recent.get(name) for name in ("a", "huge")] == [None, "H"]
