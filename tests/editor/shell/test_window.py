from itertools import combinations


def test_no_two_actions_share_a_shortcut(open_window):
    actions = list(open_window().actions)
    clashes = [
        (a.id, b.id)
        for a, b in combinations(actions, 2)
        if any(key in b.keys for key in a.keys)
        and (a.scope is b.scope or None in (a.scope, b.scope))
    ]
    assert not clashes
