"""Long comparisons with the genuine classic engine, on real robots: see docs/fidelity.md."""
