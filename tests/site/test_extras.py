"""Loading the --site-extras directory."""

from tests.support import write_list
from wordlore.site.extras import load_extras


def test_backups_hidden_files_and_external_symlinks_are_ignored(tmp_path):
    included = ["club.md", "CNAME", "_headers", "old/news.md", "backup.md"]
    backups = "club.md~ #club.md# .club.md.swp club.md.BAK club.md.orig club.bak.md ~$club.docx"
    ignored = [*backups.split(), "Thumbs.db", ".git/config", "old~/a.md", "../out/a.md"]
    for name in included + ignored:
        write_list(tmp_path / "extras" / name, ["text"])
    links = {"a.md": "../out/a.md", "out": "../out", "b.md": "a.md", "git": ".git/config"}
    for name, target in {**links, "loop": "loop", "same.md": "club.md"}.items():
        (tmp_path / "extras" / name).symlink_to(target)
    (tmp_path / "link").symlink_to("extras")
    for directory_name in ("extras", "link"):
        files = load_extras(str(tmp_path / directory_name))
        assert [file.name for file in files] == sorted([*included, "same.md"])
