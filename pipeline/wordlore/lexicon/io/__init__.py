"""Loading of input files, and the data types and comment syntax that the parsers share."""
