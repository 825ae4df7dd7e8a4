# The web admin, which ends up in tankard; the top-level Makefile includes this.

WEB_MODULES := web-admin/node_modules
WEB_TYPES := web-admin/src/api/types.ts
WEB_SOURCES := $(shell find web-admin/src -type f)
WEB_BUNDLE := $(addprefix $(BUILD)/web/,app.js app.css editor.js offline.js offline.css openapi.json)

$(WEB_MODULES)/.package-lock.json: web-admin/package.json web-admin/package-lock.json
	cd web-admin && npm ci --silent --no-audit --no-fund
	@touch $@

# A field that has a default stays optional, since the server may leave it out.
$(WEB_TYPES): schema/openapi.yaml $(wildcard schema/*.schema.json) $(WEB_MODULES)/.package-lock.json
	@cd web-admin && npx openapi-typescript ../$< --output ../$@ \
		--root-types --root-types-no-schema-prefix --default-non-nullable=false

$(WEB_BUNDLE) &: $(WEB_SOURCES) $(WEB_TYPES) web-admin/build.mjs schema/openapi.yaml \
		$(WEB_MODULES)/.package-lock.json
	@echo "bundle web-admin"
	@cd web-admin && node build.mjs $(abspath $(BUILD))/web

$(call embeds,server/http/site.c): $(WEB_BUNDLE) web-admin/index.html web-admin/icon.svg
$(call embeds,server/workbench/replay_page.c): $(WEB_BUNDLE)

.PHONY: lint-web test-web
lint-web: $(WEB_TYPES)
	cd web-admin && npx tsc && npx eslint --max-warnings 0 . && npx prettier --log-level warn --check .

test-web: $(WEB_MODULES)/.package-lock.json
	@cd web-admin && npx esbuild test/*.test.ts --bundle --platform=node --log-level=warning \
		--outdir=$(abspath $(BUILD))/web-tests
	cd web-admin && node --test $(abspath $(BUILD))/web-tests/*.js
