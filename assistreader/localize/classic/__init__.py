"""The parts that both papers' localizers are built from."""
