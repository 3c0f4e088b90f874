# Each target does its own set-up. PYTHON=python3.13 chooses the interpreter of a new .venv, and
# ARGS is passed on, as in `make demo ARGS=--autoplay`.
BIN := .venv/bin
VENV := sh tools/prepare-venv.sh
SYSTEM := sh tools/install-system-package.sh

.PHONY: help demo run doctor test bench chaos pace texts dev-tools redis
.NOTPARALLEL:

help:
	@echo 'make demo    play in a browser, with no token'
	@echo 'make run     run the bot; it needs BOT_TOKEN, in the environment or .env'
	@echo 'make doctor  check the set-up against Telegram and Redis'
	@echo 'make test    lint, check types and imports, and run the tests'
	@echo 'make bench   measure speed'
	@echo 'make chaos   kill the bot again and again in mid-game'
	@echo 'make pace    measure the pace of games'
	@echo 'make texts   update the translation catalogues'

demo:
	@$(VENV) run
	@$(SYSTEM) redis || { echo 'The demo goes on with a stand-in for Redis.'; $(VENV) demo; }
	@exec $(BIN)/shithead demo $(ARGS)

# With no Redis to be had, the bot itself says what to do.
run:
	@$(VENV) run
	@$(BIN)/python tools/needs_private_redis.py && $(SYSTEM) redis || true
	@exec $(BIN)/shithead run $(ARGS)

doctor:
	@$(VENV) run
	@exec $(BIN)/shithead doctor $(ARGS)

test: dev-tools redis node_modules/.package-lock.json
	@$(SYSTEM) chromium
	@$(SYSTEM) emoji-font
	@$(SYSTEM) caddy
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent check
	@# A third worker uses the time that the other two spend waiting for Redis and subprocesses.
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

bench: dev-tools redis
	@$(SYSTEM) chromium
	$(BIN)/python -m benchmarks.speed $(ARGS)

chaos: dev-tools redis
	$(BIN)/python -m benchmarks.chaos $(ARGS)

pace: dev-tools redis
	$(BIN)/python -m benchmarks.pace $(ARGS)

texts: dev-tools
	$(BIN)/python -m tools.catalogues $(ARGS)

dev-tools:
	@$(VENV) dev

# Only the page's checks need Node. The page itself has no build step.
node_modules/.package-lock.json: package-lock.json
	@$(SYSTEM) npm
	npm ci --no-audit --no-fund

redis:
	@$(SYSTEM) redis
