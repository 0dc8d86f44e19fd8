Sets: sets/index.md
