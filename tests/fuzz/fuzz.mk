# libFuzzer on the parsers: see docs/fuzzing.md.
.PHONY: fuzz test-fuzz

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 120
FUZZ_FLAGS := -O1 -gline-tables-only -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	-ffunction-sections -fdata-sections -fsanitize-address-globals-dead-stripping

# Only what the targets reach. The linker drops the rest of these files, and what that would need.
FUZZ_SOURCES := $(wildcard tests/fuzz/*.c) $(addprefix server/, \
	$(addprefix base/,buffer.c encoding.c failure.c files.c json.c memory.c text.c) \
	http/request.c http/multipart.c rumble/keys.c hosts/replies.c \
	$(addprefix play/,bridged_robots.c referee_classic.c referee_royale.c) \
	$(addprefix recording/,columns.c debug_track.c frame_json.c recording.c) scene/cues.c \
	$(addprefix wire/,intent.c messages.c parsing.c tick_reader.c tick_writer.c vocabulary.c)) \
	$(filter-out %robots_folder.c %samples.c,$(filter server/archive/% server/bridge/% server/engine/% \
		server/recording/drawing% server/recording/model%,$(SERVER_SOURCES)))
FUZZ_OBJECTS := $(FUZZ_SOURCES:%.c=$(BUILD)/fuzz/%.o)
FUZZ_RUN = TANKARD_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(VENV)/bin/python -m fuzz.run

$(BUILD)/fuzz/%.o: %.c | $(SQL_HEADERS)
	@mkdir -p $(@D)
	@echo "cc $< (for fuzzing)"
	@$(FUZZ_CC) $(LANGUAGE) $(INCLUDES) -MMD -MP $(FUZZ_FLAGS) -c -o $@ $<

# Tracing the comparisons of this arithmetic would take most of the time, and find no keyword.
$(filter $(addprefix $(BUILD)/fuzz/server/,engine/% bridge/% recording/model% recording/columns% \
	recording/frame_json%),$(FUZZ_OBJECTS)): FUZZ_FLAGS += -fno-sanitize-coverage=trace-cmp

$(BUILD)/fuzz/fuzzer: $(FUZZ_OBJECTS)
	@$(FUZZ_CC) $(FUZZ_FLAGS) -Wl,--gc-sections,-z,start-stop-gc -o $@ $^ $(LIBS)

test-fuzz: $(BUILD)/fuzz/fuzzer $(VENV)/ready
	@$(FUZZ_RUN)

fuzz:
	@deploy/packages.sh test
	@$(MAKE) --no-print-directory -j$(JOBS) $(BUILD)/fuzz/fuzzer $(VENV)/ready
	@$(FUZZ_RUN) --seconds $(FUZZ_SECONDS) $(TARGETS)

-include $(FUZZ_OBJECTS:.o=.d)
