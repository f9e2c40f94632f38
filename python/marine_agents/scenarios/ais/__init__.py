"""Recorded traffic: reading AIS reports, finding close passes, and replaying them."""
