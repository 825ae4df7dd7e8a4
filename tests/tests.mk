# The test, lint and benchmark targets; the top-level Makefile includes this.

.PHONY: test lint lint-quick lint-format lint-includes lint-tidy lint-python lint-shell format test-unit test-e2e

C_FILES := $(sort $(shell find server peerhost tests -name '*.[ch]'))
JAVA_FILES := $(sort $(shell find peerhost tests -name '*.java'))
VENV := $(BUILD)/venv

UNIT_TESTS := $(patsubst %.c,$(BUILD)/checked/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/checked/%.o,$(wildcard tests/unit/support/*.c))
TEST_TOOLS := $(patsubst %.c,$(BUILD)/checked/%,$(wildcard tests/tools/*.c))

# clang-tidy takes minutes, so it uses the time in which the end-to-end tests wait for something.
# It has a name of its own, because `make -n` would run a line that says $(MAKE).
TIDY_MEANWHILE = nice -n 19 $(MAKE) -j$(JOBS) --output-sync --no-print-directory lint-tidy
test:
	@deploy/packages.sh test
	$(MAKE) -j$(JOBS) --output-sync lint-quick test-unit test-web test-fuzz $(E2E_NEEDS)
	$(TIDY_MEANWHILE) & tidy=$$!; $(E2E_TOGETHER); status=$$?; wait $$tidy && exit $$status
	$(E2E) $(E2E_ALONE)

lint: lint-quick lint-tidy
lint-quick: lint-format lint-includes lint-python lint-shell lint-web

lint-format:
	@clang-format --dry-run --Werror $(C_FILES) $(JAVA_FILES)

lint-includes:
	python3 tests/lint/includes.py server

lint-tidy: $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

# The object stands in for the headers that the source includes.
$(BUILD)/tidy/%.c.ok: %.c $(BUILD)/checked/%.o .clang-tidy
	@mkdir -p $(@D)
	@echo "clang-tidy $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) $(INCLUDES) -fno-caret-diagnostics
	@touch $@

lint-python: $(VENV)/ready
	$(VENV)/bin/ruff check --quiet
	$(VENV)/bin/ruff format --quiet --diff

lint-shell:
	shellcheck .ci/run deploy/*.sh

format: $(VENV)/ready $(WEB_MODULES)/.package-lock.json
	@cd web-admin && npx prettier --log-level warn --write .
	@clang-format -i $(C_FILES) $(JAVA_FILES)
	$(VENV)/bin/ruff format --quiet

$(VENV)/ready: tests/requirements.txt
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

$(BUILD)/checked/libtankard.a: $(filter-out %/cli/main.o,$(CHECKED_OBJECTS))
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/checked/tankard: $(CHECKED_OBJECTS)
	@$(CC) $(SANITIZERS) -o $@ $^ $(LIBS)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(BUILD)/checked/libtankard.a
	@$(CC) $(SANITIZERS) -o $@ $^ $(LIBS) -lcmocka

$(TEST_TOOLS): %: %.o $(BUILD)/checked/libtankard.a
	@$(CC) $(SANITIZERS) -o $@ $^ $(LIBS)

test-unit: $(UNIT_TESTS)
	@for program in $^; do $$program || exit 1; done

E2E = TANKARD_BUILD=$(abspath $(BUILD)) $(VENV)/bin/pytest -c tests/pytest.ini
# The genuine classic engine goes by the clock, and plays differently on a busy machine.
E2E_ALONE := tests/e2e/test_classic_conformance.py
E2E_TOGETHER = $(E2E) --numprocesses=$(JOBS) --maxprocesses=4 --dist=loadfile --ignore=$(E2E_ALONE) tests/e2e
E2E_NEEDS = $(VENV)/ready $(WEB_MODULES)/.package-lock.json $(BUILD)/checked/tankard $(TEST_TOOLS)

# These drive the sanitized build. Pass pytest's arguments as in `make test-e2e PYTEST='-k sandbox'`.
test-e2e: $(E2E_NEEDS)
ifdef PYTEST
	$(E2E) $(PYTEST)
else
	$(E2E_TOGETHER)
	$(E2E) $(E2E_ALONE)
endif

.PHONY: test-all
test-all:
	ALL_TESTS=1 $(MAKE) test

# The tank-royale engine against the official server: see docs/tank-royale-rules.md.
.PHONY: conformance-royale record-royale
# Only 1.1.0 of the server and the Java API has been tried. TANK_ROYALE_SERVER_JAR and
# TANK_ROYALE_API_JAR name jars to use in place of the ones that Maven has.
TANK_ROYALE_RELEASE := 1.1.0
TANK_ROYALE_DOWNLOAD := $(BUILD)/robocode-tankroyale-server-$(TANK_ROYALE_RELEASE).jar
ROYALE_SERVER := $(or $(TANK_ROYALE_SERVER_JAR),$(TANK_ROYALE_DOWNLOAD))
ROYALE_EXTRA_GAMES ?= 300
ROYALE_ENV := TANKARD_BUILD=$(abspath $(BUILD)) TANK_ROYALE_SERVER_JAR=$(abspath $(ROYALE_SERVER))

$(BUILD)/robocode-tankroyale-%-$(TANK_ROYALE_RELEASE).jar:
	mvn --batch-mode --quiet dependency:copy -DoutputDirectory=$(abspath $(@D)) \
		-Dartifact=dev.robocode.tankroyale:robocode-tankroyale-$*:$(TANK_ROYALE_RELEASE)

conformance-royale: $(VENV)/ready $(BUILD)/checked/tests/tools/royale_script $(ROYALE_SERVER)
	$(ROYALE_ENV) ROYALE_EXTRA_GAMES=$(ROYALE_EXTRA_GAMES) $(VENV)/bin/pytest -c tests/pytest.ini \
		--capture=no tests/e2e/test_royale_conformance.py

record-royale: $(VENV)/ready $(ROYALE_SERVER)
	$(ROYALE_ENV) PYTHONPATH=tests $(VENV)/bin/python -m harness.royale

# The pool, arenas and our WebSocket port with the official programs: see docs/outside-servers.md.
.PHONY: conformance-wire
API_DOWNLOAD := $(BUILD)/robocode-tankroyale-bot-api-$(TANK_ROYALE_RELEASE).jar
ROYALE_API := $(or $(TANK_ROYALE_API_JAR),$(API_DOWNLOAD))
WIRE_TESTS := $(patsubst %,tests/e2e/test_%.py,official_server hosted_bots hosted_running remote_bots)

conformance-wire: $(VENV)/ready $(BUILD)/checked/tankard $(ROYALE_SERVER) $(ROYALE_API)
	$(ROYALE_ENV) TANK_ROYALE_API_JAR=$(abspath $(ROYALE_API)) WIRE_ALTERNATIONS=100 \
		$(VENV)/bin/pytest -c tests/pytest.ini $(WIRE_TESTS)

# The classic engine against the genuine one: see docs/classic-rules.md.
.PHONY: conformance-classic
conformance-classic: $(VENV)/ready $(BUILD)/checked/tankard
	TANKARD_BUILD=$(abspath $(BUILD)) CLASSIC_CONFORMANCE=all $(VENV)/bin/pytest -c tests/pytest.ini \
		--capture=no --timeout=0 tests/e2e/test_classic_conformance.py

# A ladder of 1,200, the viewer in Chromium, many readers, many workers, an edit, an author's
# workbench, and pictures: see docs/performance.md.
# Pass options as in `make bench-readers BENCH='--only stalls'`.
BENCHES := $(addprefix bench-,ladder import viewer readers workers editing workbench pictures)
.PHONY: $(BENCHES)
$(BENCHES): bench-%: $(VENV)/ready $(BUILD)/tankard
	TANKARD_BUILD=$(abspath $(BUILD)) TANKARD_PROGRAM=$(abspath $(BUILD))/tankard PYTHONPATH=tests \
		$(VENV)/bin/python tests/bench/$*.py $(BENCH)

STAND_IN_WORKERS := $(BUILD)/release/tests/bench/stand_in_workers
bench-workers: $(STAND_IN_WORKERS)
COUNT_STATS := $(BUILD)/release/tests/bench/count_stats
bench-workbench: $(COUNT_STATS)

# The estimates, on a full ladder's battles. Name other battles as in BATTLES=FILE.
BATTLES ?= tests/data/ladder-battles.tsv tests/data/version-battles.tsv
ESTIMATES := $(BUILD)/release/tests/bench/estimates
.PHONY: bench-estimates
bench-estimates: $(ESTIMATES)
	$(ESTIMATES) $(BATTLES)

$(STAND_IN_WORKERS) $(COUNT_STATS) $(ESTIMATES): %: %.o $(filter-out %/cli/main.o,$(SERVER_OBJECTS))
	@$(CC) $(LDFLAGS) -o $@ $^ $(LIBS)

# Real robots on the genuine classic engine and on ours: see docs/fidelity.md. They run for a long
# time, and resume if stopped. Pass options as in SWEEP=--help.
SWEEPS := $(addprefix sweep-,rumble pairings rebuilds ladder)
.PHONY: $(SWEEPS)
$(SWEEPS): sweep-%: $(VENV)/ready $(BUILD)/tankard
	@test -n "$(JARS)" || { echo "Name a folder of robot jars: make $@ JARS=DIR" >&2; exit 2; }
	TANKARD_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(VENV)/bin/python -m sweeps.$* "$(JARS)" $(SWEEP)

include $(wildcard tests/*/*.mk)
