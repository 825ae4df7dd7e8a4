# Long runs of the release build: see docs/workers.md. Pass options as in SOAK='--seed 2'.
.PHONY: soak-chaos soak-leaks
soak-chaos soak-leaks: soak-%: $(VENV)/ready $(BUILD)/tankard
	TANKARD_PROGRAM=$(abspath $(BUILD))/tankard PYTHONPATH=tests $(VENV)/bin/python -u -m soak.$* $(SOAK)
