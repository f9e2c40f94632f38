"""Training on the Sim inside this process."""
