# Installing and packaging; the top-level Makefile includes this. See docs/installing.md.

PREFIX ?= /usr/local
SYSCONFDIR ?= /etc
UNITDIR ?= $(PREFIX)/lib/systemd/system

SETTINGS := $(notdir $(wildcard deploy/systemd/*.env))
UNITS := $(notdir $(wildcard deploy/systemd/*.service))
DROP_INS := $(UNITS:%=%.d/10-tankard.conf)
HELPERS := bot-runtimes drain keep-postgresql
MANUAL := README.md CHANGELOG.md $(wildcard docs/*)
EXAMPLES := nginx.conf $(patsubst deploy/%,%,$(wildcard deploy/kubernetes/*))

# Each entry is MODE:SOURCE:PLACE. Sources under deploy/ name the places of a Debian package.
INSTALLED = 755:$(BUILD)/tankard:$(PREFIX)/bin/tankard \
	644:$(BUILD)/tankard.1:$(PREFIX)/share/man/man1/tankard.1 \
	644:deploy/systemd/sysusers.conf:$(PREFIX)/lib/sysusers.d/tankard.conf \
	$(foreach name,$(UNITS),644:deploy/systemd/$(name):$(UNITDIR)/$(name)) \
	$(foreach name,$(DROP_INS),644:deploy/systemd/service.conf:$(UNITDIR)/$(name)) \
	$(foreach name,$(HELPERS),755:deploy/$(name).sh:$(PREFIX)/libexec/tankard/$(name)) \
	$(foreach name,$(MANUAL),644:$(name):$(PREFIX)/share/doc/tankard/$(name)) \
	$(foreach name,$(EXAMPLES),644:deploy/$(name):$(PREFIX)/share/doc/tankard/examples/$(name))
RELOCATED = $(addprefix $(UNITDIR)/,$(UNITS) $(DROP_INS)) $(PREFIX)/share/man/man1/tankard.1
OWN_FOLDERS = $(PREFIX)/libexec/tankard $(PREFIX)/share/doc/tankard $(UNITS:%=$(UNITDIR)/%.d)

field = $(word $(1),$(subst :, ,$(2)))
define install_entry
install -D -m $(call field,1,$(1)) $(call field,2,$(1)) "$(DESTDIR)$(call field,3,$(1))"

endef

.PHONY: install uninstall plain-places deb

# Settings may hold a database's password, and are never overwritten.
install: plain-places $(BUILD)/tankard $(BUILD)/tankard.1
	@$(foreach entry,$(INSTALLED),$(call install_entry,$(entry)))
	@sed -i -E -e 's:/usr/((bin|libexec|share/doc)/tankard):$(PREFIX)/\1:' \
		-e 's:/etc/tankard:$(SYSCONFDIR)/tankard:' $(RELOCATED:%="$(DESTDIR)%")
	@for name in $(SETTINGS); do place="$(DESTDIR)$(SYSCONFDIR)/tankard/$$name"; \
		[ -e "$$place" ] || install -D -m 600 deploy/systemd/$$name "$$place" || exit; done
	@deploy/keep-postgresql.sh "$(DESTDIR)" || \
		echo "Run $(PREFIX)/libexec/tankard/keep-postgresql as root, to keep your data readable." >&2
	@echo "Installed $(DESTDIR)$(PREFIX)/bin/tankard"

uninstall: plain-places
	@rm -f $(foreach entry,$(INSTALLED),"$(DESTDIR)$(call field,3,$(entry))")
	@for folder in $(OWN_FOLDERS:%="$(DESTDIR)%"); do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done
	@echo "Removed Tankard. Its settings in $(SYSCONFDIR)/tankard and its data are kept."

# These go into the units' command lines, and through sed.
plain-places:
	@for place in '$(PREFIX)/' '$(SYSCONFDIR)' '$(UNITDIR)'; do case "$$place" in \
		[!/]* | *[!A-Za-z0-9/._+-]*) \
			echo "Cannot install in $$place: name an absolute path of letters, digits and ._+-" >&2; \
			exit 2 ;; \
		esac; done

all: $(BUILD)/tankard.1
$(BUILD)/tankard.1: $(BUILD)/tankard deploy/man-page.sh deploy/man-page.in
	@deploy/man-page.sh $< >$@

deb:
	@deploy/packages.sh deb
	@deploy/debian/build.sh $(BUILD)/deb $(JOBS)
