import watchfiles

from wordlore.project.watcher import wait_for_change


def test_the_watcher_polls_if_watchfiles_fails(tmp_path, monkeypatch):
    def raise_error(*args, **kwargs):
        raise OSError("inotify watch limit reached")

    monkeypatch.setattr(watchfiles, "watch", raise_error)
    old_snapshot, new_snapshot = {tmp_path: None}, {tmp_path: (1, 1)}
    assert (
        wait_for_change(old_snapshot, iter([old_snapshot, new_snapshot]).__next__) == new_snapshot
    )
