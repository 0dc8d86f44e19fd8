"""`python -m wordlore` is the `wordlore` command."""

from wordlore.cli.main import main

main()
