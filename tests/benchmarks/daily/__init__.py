"""The daily against its targets: `python -m tests.benchmarks.daily`. Linux only."""
