from tests.benchmarks import window
from tests.benchmarks.report import report


def test_every_window_timing_still_runs(qapp, tmp_path, capsys):
    report(tmp_path, [12], seed=1, repeats=2, only="window")
    printed = capsys.readouterr().out
    assert all(f"| {timing.__doc__} |" in printed for timing in window.TIMINGS)
