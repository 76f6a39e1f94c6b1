from benchmarks.any_order import RandomUser


def test_random_actions_raise_nothing_and_undo_leads_back(open_window, tmp_path):
    user = RandomUser(tmp_path, seed=0)
    user.play(150, patient=True)
    assert not user.faults, user.faults[0]
    assert user.done.total() == 150
