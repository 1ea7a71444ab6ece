"""Training the verifier: print is drawn or cut from photos, then harmed, worn and read."""
