"""Long runs of real servers and workers: see docs/workers.md."""
