# The turn budget on an idle and on an oversubscribed machine: see docs/sandbox.md.
# Pass options as in SOAK=--help.
.PHONY: soak-budget
soak-budget: $(VENV)/ready $(BUILD)/tankard
	@test -n "$(DRUSSGT_JAR)" || { echo "Name the robot: make $@ DRUSSGT_JAR=FILE" >&2; exit 2; }
	TANKARD_PROGRAM=$(abspath $(BUILD))/tankard PYTHONPATH=tests $(VENV)/bin/python \
		tests/budget/soak.py "$(DRUSSGT_JAR)" $(SOAK)
