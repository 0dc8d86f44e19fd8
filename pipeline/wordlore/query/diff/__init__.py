"""Compare two datasets: `wordlore diff`, and the change summary of a build."""
