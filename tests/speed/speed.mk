# Tankard beside the classic engine and the official server: see docs/performance.md.
# JARS names a folder of RoboRumble jars. Pass options as in SPEED=--help.
.PHONY: bench
bench:
	@deploy/packages.sh test
	@$(MAKE) --no-print-directory -j$(JOBS) all $(VENV)/ready
	@TANKARD_BUILD=$(abspath $(BUILD)) TANKARD_PROGRAM=$(abspath $(BUILD))/tankard PYTHONPATH=tests \
		$(VENV)/bin/python -m speed $(if $(JARS),--jars "$(JARS)") $(SPEED)
