# The peer host and its Java classes; the top-level Makefile includes this. Both end up in tankard.

ROBOCODE_JAR ?= /usr/share/java/robocode.jar
HOST_OBJECTS := $(patsubst %.c,$(BUILD)/release/%.o,$(wildcard peerhost/*.c))
PEER_SOURCES := $(wildcard peerhost/java/tankard/peer/*.java)

$(BUILD)/peerhost/peerhost: $(HOST_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) -s -pthread -o $@ $^ -lseccomp -ldl

# Debian's jar pulls in the whole engine through its manifest, so we compile against its classes.
$(BUILD)/peerhost/api/unpacked: $(ROBOCODE_JAR)
	@rm -rf $(@D) && mkdir -p $(@D)
	@cd $(@D) && $(JDK)/bin/jar --extract --file $(abspath $<)
	@touch $@

# Inline concatenation and an uncompressed jar each make a host start sooner.
$(BUILD)/peerhost/peer.jar: $(PEER_SOURCES) $(BUILD)/peerhost/api/unpacked
	@echo "javac peerhost/java"
	@rm -rf $(@D)/classes
	@$(JDK)/bin/javac --release 17 -Xlint:all -Werror -XDstringConcat=inline \
		-cp $(@D)/api -d $(@D)/classes $(PEER_SOURCES)
	@$(JDK)/bin/jar --create --no-manifest --no-compress --file $@ -C $(@D)/classes .

$(call embeds,server/hosts/hosts.c): $(BUILD)/peerhost/peerhost peerhost/compiler.json
$(call embeds,server/hosts/host_jars.c): $(BUILD)/peerhost/peer.jar
