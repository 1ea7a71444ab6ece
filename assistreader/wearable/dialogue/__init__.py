"""What the button means and what is said in answer: a state machine without I/O. Start at `machine`."""
