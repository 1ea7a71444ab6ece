"""Running our own small models, with NumPy alone. `lab` trains them."""
