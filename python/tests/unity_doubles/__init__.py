"""Reads Unity's saved files, and plays a scene on the test doubles in UnityProject/TestDoubles."""
