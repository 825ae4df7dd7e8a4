# The web admin, which ends up in tankard; the top-level Makefile includes this.

WEB_MODULES := web-admin/node_modules
WEB_SOURCES := $(shell find web-admin/src -type f)
WEB_BUNDLE := $(addprefix $(BUILD)/web/,app.js app.css openapi.json)

$(WEB_MODULES)/.package-lock.json: web-admin/package.json web-admin/package-lock.json
	cd web-admin && npm ci --silent --no-audit --no-fund
	@touch $@

$(WEB_BUNDLE) &: $(WEB_SOURCES) web-admin/build.mjs schema/openapi.yaml $(WEB_MODULES)/.package-lock.json
	@echo "bundle web-admin"
	@cd web-admin && node build.mjs $(abspath $(BUILD))/web

$(call embeds,server/http/site.c): $(WEB_BUNDLE) web-admin/index.html web-admin/icon.svg

.PHONY: lint-web test-web
lint-web: $(WEB_MODULES)/.package-lock.json
	cd web-admin && npx tsc && npx eslint --max-warnings 0 . && npx prettier --log-level warn --check .

test-web: $(WEB_MODULES)/.package-lock.json
	@cd web-admin && npx esbuild test/*.test.ts --bundle --platform=node --log-level=warning \
		--outdir=$(abspath $(BUILD))/web-tests
	node --test $(BUILD)/web-tests/*.js
