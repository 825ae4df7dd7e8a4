# The checks of deploy/ that are too long for `make test`: see docs/installing.md.

DEPLOY_TOOLS := $(abspath $(BUILD))/deploy-tools
ROOTS ?= $(BUILD)/roots
DEPLOY_PYTEST = PATH="$(DEPLOY_TOOLS)/bin:$$PATH" ROOTS=$(abspath $(ROOTS)) \
	TANKARD_BUILD=$(abspath $(BUILD)) $(VENV)/bin/pytest -c tests/pytest.ini $(PYTEST)

.PHONY: lint-deploy-shell check-deploy root-tools check-clean-debian check-clean-run \
	check-clean-test check-clean-package check-image

lint-shell: lint-deploy-shell
lint-deploy-shell:
	shellcheck deploy/debian/*.sh deploy/debian/tankard.post* tests/deploy/*.sh

$(DEPLOY_TOOLS)/ready: tests/deploy/tools.sh
	$< $(@D)
	@touch $@

check-deploy:
	@deploy/packages.sh check
	@$(MAKE) --no-print-directory -j$(JOBS) $(DEPLOY_TOOLS)/ready $(VENV)/ready $(BUILD)/checked/tankard
	$(DEPLOY_PYTEST) tests/deploy/test_proxy.py tests/deploy/test_manifests.py

# The rest need root. A clone has the last commit; the package and the image have the working tree.
root-tools:
	@deploy/packages.sh roots
	@$(MAKE) --no-print-directory $(VENV)/ready

check-clean-debian:
	$(MAKE) -j1 check-clean-run check-clean-test check-clean-package

check-clean-run: root-tools
	$(DEPLOY_PYTEST) --timeout=3600 tests/deploy/test_checkout.py

# Goes on in the root that check-clean-run left, if there is one.
check-clean-test: root-tools
	[ -d $(ROOTS)/checkout ] || tests/deploy/root.sh create $(ROOTS)/checkout
	tests/deploy/root.sh clone $(ROOTS)/checkout
	tests/deploy/root.sh try $(ROOTS)/checkout make test

check-clean-package: root-tools deb
	$(DEPLOY_PYTEST) --timeout=3600 tests/deploy/test_package.py

check-image: root-tools
	$(DEPLOY_PYTEST) --timeout=3600 tests/deploy/test_image.py
