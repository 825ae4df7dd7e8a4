# The peer host and its Java classes; the top-level Makefile includes this. Both end up in tankard.

ROBOCODE_API_RELEASE := $(shell awk -F'"' '/ROBOCODE_API_RELEASE/ { print $$2 }' server/base/version.h)
ROBOCODE_API := $(BUILD)/peerhost/robocode.api-$(ROBOCODE_API_RELEASE).jar
HOST_OBJECTS := $(patsubst %.c,$(BUILD)/release/%.o,$(wildcard peerhost/*.c))

$(BUILD)/peerhost/peerhost: $(HOST_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) -s -pthread -o $@ $^ -lseccomp -ldl

# Robots use methods that the API in Debian's package is too old to have.
$(ROBOCODE_API):
	mvn --batch-mode --quiet dependency:copy -DoutputDirectory=$(abspath $(@D)) \
		-Dartifact=net.sf.robocode:robocode.api:$(ROBOCODE_API_RELEASE)

# Inline concatenation and an uncompressed jar each make a host start sooner.
$(BUILD)/peerhost/peer.jar: $(wildcard peerhost/java/tankard/peer/*.java)
$(BUILD)/peerhost/compiler.jar: $(wildcard peerhost/java/tankard/compiler/*.java)
$(BUILD)/peerhost/peer.jar $(BUILD)/peerhost/compiler.jar: %.jar: $(ROBOCODE_API)
	@echo "javac $@"
	@rm -rf $*.classes
	@$(JDK)/bin/javac --release 17 -Xlint:all,-path -Werror -XDstringConcat=inline \
		-cp $(ROBOCODE_API) -d $*.classes $(filter %.java,$^)
	@$(JDK)/bin/jar --create --no-manifest --no-compress --file $@ -C $*.classes .

$(call embeds,server/hosts/hosts.c): $(BUILD)/peerhost/peerhost peerhost/compiler.json
$(call embeds,server/hosts/host_jars.c): $(BUILD)/peerhost/peer.jar $(BUILD)/peerhost/compiler.jar
