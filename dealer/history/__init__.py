"""Hand history: every coup as one record, out to files and in from them."""
