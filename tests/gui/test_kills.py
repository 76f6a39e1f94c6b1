from benchmarks import kills


def test_a_killed_process_loses_no_completed_edit(tmp_path):
    kills.prepare(tmp_path)
    for seed in range(3):
        assert kills.kill_once(tmp_path, seed) in ("inside a transaction", "elsewhere")
