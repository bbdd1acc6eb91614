"""Price lists, stock designs, names and the sample campaign."""
