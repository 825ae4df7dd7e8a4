# The misbehaving robots and bots, with those that take too long for `make test`: see docs/sandbox.md.
.PHONY: gallery
GALLERY_TESTS := $(patsubst %,tests/e2e/test_%.py,rogue_robots hangs hosted_bots waiting sandbox_levels trials)

gallery: $(VENV)/ready $(BUILD)/checked/tankard
	ALL_TESTS=1 TANKARD_BUILD=$(abspath $(BUILD)) $(VENV)/bin/pytest -c tests/pytest.ini \
		$(or $(PYTEST),$(GALLERY_TESTS))
