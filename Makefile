# `make` builds build/tankard. `make run` and `make test` first install whatever is missing.

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)

LIBRARIES := libmicrohttpd libwebsockets libpq zlib jansson libzstd libzip libsodium libcurl expat \
	libutf8proc icu-uc lapacke blas librsvg-2.0 cgif imagequant
JDK = $(patsubst %/bin/javac,%,$(realpath $(shell command -v javac)))

# Fused multiply-add would change the last digit, and with it the course of a battle.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -pthread
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
HARDENING := -D_FORTIFY_SOURCE=2 -fstack-protector-strong
SANITIZERS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
INCLUDES = -I. -Iserver -I$(BUILD)/sql $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES))) \
	-isystem $(JDK)/include -isystem $(JDK)/include/linux
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INCLUDES) -Wa,-I$(BUILD) -MMD -MP
LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lcsv -lgomp -lm -pthread

SERVER_SOURCES := $(sort $(shell find server -name '*.c'))
SERVER_OBJECTS := $(SERVER_SOURCES:%.c=$(BUILD)/release/%.o)
CHECKED_OBJECTS := $(SERVER_SOURCES:%.c=$(BUILD)/checked/%.o)
SQL_HEADERS := $(patsubst server/%,$(BUILD)/sql/%.h,$(wildcard server/*/*.sql))

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all run bot-runtimes bot-packages clean

all: $(BUILD)/tankard

# What hosted Tank Royale bots need: see docs/native-bots.md.
BOT_RUNTIMES ?= /usr/local/lib/tankard

# Classic robots need no runtime, so the server starts even if none can be had.
run:
	@deploy/packages.sh run
	@deploy/packages.sh runtimes
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@deploy/bot-runtimes.sh $(BOT_RUNTIMES) --missing || true
	@exec $(BUILD)/tankard serve --demo --sign-in-link --bot-runtimes $(BOT_RUNTIMES)

bot-runtimes:
	@deploy/packages.sh runtimes
	@deploy/bot-runtimes.sh $(BOT_RUNTIMES)

bot-packages:
	@deploy/bot-runtimes.sh $(BOT_RUNTIMES) --add $(PACKAGES)

$(BUILD)/tankard: $(SERVER_OBJECTS)
	@echo "ld $@"
	@$(CC) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/sql/%.sql.h: server/%.sql server/db/statements.awk
	@mkdir -p $(@D)
	@awk -f server/db/statements.awk $< >$@

# Link-time optimisation, which some distributions ask for, loses the files that we embed.
$(BUILD)/release/%.o: %.c | $(SQL_HEADERS)
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) $(HARDENING) $(CPPFLAGS) $(CFLAGS) -fno-lto -c -o $@ $<

# The same sources under AddressSanitizer and UndefinedBehaviorSanitizer, for the tests.
$(BUILD)/checked/%.o: %.c | $(SQL_HEADERS)
	@mkdir -p $(@D)
	@echo "cc $< (sanitized)"
	@$(COMPILE) $(SANITIZERS) -c -o $@ $<

# $(call embeds,SOURCE) names the objects that must be rebuilt when a file SOURCE embeds changes.
embeds = $(BUILD)/release/$(1:.c=.o) $(BUILD)/checked/$(1:.c=.o)

$(call embeds,server/db/migrations.c): $(wildcard schema/migrations/*.sql)
$(call embeds,server/http/site.c): schema/openapi.yaml $(wildcard schema/*.schema.json)
$(call embeds,server/scene/art.c): server/scene/art.json

clean:
	rm -rf $(BUILD)

include peerhost/peerhost.mk
include web-admin/web-admin.mk
include deploy/deploy.mk
include tests/tests.mk
-include $(shell find $(BUILD)/release $(BUILD)/checked -name '*.d' 2>/dev/null)
