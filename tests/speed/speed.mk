# Tankard beside the classic engine and the official server: see docs/performance.md.
# JARS names a folder of RoboRumble jars. Pass options as in SPEED=--help.
.PHONY: bench-speed
bench-speed: $(VENV)/ready $(BUILD)/tankard
	@TANKARD_BUILD=$(abspath $(BUILD)) TANKARD_PROGRAM=$(abspath $(BUILD))/tankard PYTHONPATH=tests \
		$(VENV)/bin/python -m speed $(if $(JARS),--jars "$(JARS)") $(SPEED)
