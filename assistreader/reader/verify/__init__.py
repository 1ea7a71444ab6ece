"""The trained verifier: whether a number is whole and rightly read, and what is in its way."""
