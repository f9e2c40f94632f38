"""Times this package beside its peers. Run `python -m benchmarks --help` from the folder above."""
