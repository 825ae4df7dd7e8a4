"""Classic battles on the genuine engine and on ours, and the comparison of the two."""
