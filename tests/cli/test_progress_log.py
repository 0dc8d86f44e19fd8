import queue

from wordlore.cli import progress_log


def test_line_names_the_running_steps_and_the_total_elapsed_time(monkeypatch):
    monkeypatch.setattr(progress_log, "LOG_INTERVAL_SECONDS", 0.01)
    now, lines = [0], queue.Queue()
    monkeypatch.setattr(progress_log, "monotonic", lambda: now[0])
    log = progress_log.ProgressLog(lines.put)
    with log.track_progress("normalise", None):
        now[0] = 70
    with log.track_progress("ghost", None), log.track_progress("labels", 4) as advance:
        advance(1)
        while "25%" not in (line := lines.get(timeout=30)):
            pass
    assert line == "In progress: ghost, labels 25% (70 s elapsed)."
