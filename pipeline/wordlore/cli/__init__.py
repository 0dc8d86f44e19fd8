"""The command line: argument parsing and printing. The other packages do the work."""
