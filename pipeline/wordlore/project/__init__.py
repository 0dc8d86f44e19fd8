"""A project directory: `wordlore.toml`, the files that `init` writes, and the file watcher."""
