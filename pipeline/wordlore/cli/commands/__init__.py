"""One module for each group of related commands. `cli/app.py` has the table of them."""
