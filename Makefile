ENV := $(CURDIR)/.conda
BIN := $(ENV)/bin
READY := .conda/.ready
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))) $(MAMBA_EXE) $(CONDA_EXE))
MARINE := "$(BIN)/marine"
DOTNET := DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
	MSBUILDDISABLENODEREUSE=1 DOTNET_ROOT="$(ENV)/lib/dotnet" "$(ENV)/lib/dotnet/dotnet"
CSHARP_PROJECTS := $(wildcard UnityProject/*/*.csproj)

# Each demo is a new run, so that a second one overwrites nothing.
STAMP := $(shell date +%Y%m%d-%H%M%S)
USV_RUN := results/demo-$(STAMP)
AUV_RUN := results/demo-auv-$(STAMP)

export PYTHONNOUSERSITE := 1

.PHONY: help env demo demo-auv test lint results bench unity-build

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

env: $(READY) ## Create the environment in .conda/ (every other target does this when needed)

demo: $(READY) ## Train the surface vessel, score it, and draw it steering
	$(MARINE) train usv_pond --run-id $(notdir $(USV_RUN))
	$(MARINE) evaluate $(USV_RUN) straight --scenario crowded --episodes 1000 --json $(USV_RUN)/scores.json \
		--plot $(USV_RUN)/tracks.png --replay $(USV_RUN)/replay.gif --report $(USV_RUN)/report.html

demo-auv: $(READY) ## Train the underwater vehicle, and plot it beside a tuned PD controller
	$(MARINE) train auv_aerdpg --run-id $(notdir $(AUV_RUN))
	$(MARINE) evaluate $(AUV_RUN) pd --scenario auv-step --plot $(AUV_RUN)/step.png --report $(AUV_RUN)/step.html
	$(MARINE) evaluate $(AUV_RUN) pd --scenario auv-track --plot $(AUV_RUN)/track.png --report $(AUV_RUN)/track.html

test: lint ## Lint, then run every test
	"$(BIN)/python" -m pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: $(READY) ## Check style, types, the import rule and the C#
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports" --no-cache
	$(foreach project,$(CSHARP_PROJECTS),$(DOTNET) build $(project) --verbosity quiet &&) true
	$(DOTNET) format whitespace UnityProject --folder --verify-no-changes --exclude UnityProject/Library

results: $(READY) ## Evaluate the pretrained vessel beside the baselines; DNV=FOLDER adds DNV's situations
	cd python && "$(BIN)/python" -m benchmarks.seamanship $(if $(DNV),--dnv "$(abspath $(DNV))")

bench: $(READY) ## Time us beside stock ML-Agents and Stable-Baselines3
	cd python && "$(BIN)/python" -m benchmarks

unity-build: $(READY) ## Build the headless players with your Unity editor
	$(MARINE) unity-build

$(READY): environment.yml pyproject.toml
	@test -n "$(CONDA)" || { echo "No conda tool is on PATH. Install micromamba, mamba or conda" \
		"(Miniforge brings the last two: https://github.com/conda-forge/miniforge), then run make again."; exit 1; }
	@# Whatever else was installed there stays, unless environment.yml itself has changed.
	cmp -s environment.yml .conda/environment.yml || { rm -rf "$(ENV)" && \
		"$(CONDA)" env create --yes --quiet --prefix "$(ENV)" --file environment.yml && cp environment.yml .conda/; }
	"$(BIN)/python" -m pip install --quiet --editable ".[dev]"
	touch $@
