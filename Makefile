# make run        build, then run the video_streaming experiment (ARGS adds spec keys)
# make reproduce  build, then check the five papers' main claims (ARGS names one paper)
# make peers      build, then time other libraries beside ours (ARGS names suites)
# make build      only build .venv
# make test       lint, types, import rules and tests
# make test-full  those, and the slow rest
# make sanitize   conformance and native tests under AddressSanitizer and UBSan (ARGS go to pytest)
# make format     rewrite the sources in the project's style

BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check install --quiet
# Within the limits of a container or a job. It is asked once .venv exists.
CORES = $(shell $(BIN)/python -c 'from runner.measure.host import build_slots; print(build_slots())')
PYTEST = $(BIN)/python -m pytest -q -n $(CORES) --dist worksteal

# Packages are installed without bytecode, so Python must be free to cache what it imports.
unexport PYTHONDONTWRITEBYTECODE

NATIVE := $(sort $(shell find native -type f))
PLUGINS := $(shell find plugins -name '*.cpp' -o -name '*.hpp')
CXX_FILES := $(filter %.c %.cpp %.hpp,$(NATIVE)) $(PLUGINS) $(shell find tests -name '*.cpp')
BUILD_INPUTS := $(NATIVE) $(PLUGINS) runner/compiler.py scripts/notices.py pyproject.toml

.PHONY: run reproduce peers build test test-full sanitize lint lint-sources lint-native format clean
.DELETE_ON_ERROR:

run: build
	@$(BIN)/python -m runner +experiment=video_streaming $(ARGS)

reproduce: build
	@$(BIN)/python -m runner reproduce $(ARGS)

peers: build
	@$(BIN)/python -m peers $(ARGS)

# The download and the compiler wait on different things, so they run side by side.
build:
	@$(MAKE) --no-print-directory --silent -j2 .venv/.run .venv/.built

.venv/.created:
	python=$$(scripts/find-python) && scripts/system-packages build "$$python" && "$$python" -m venv .venv
	touch $@

define install_requirements
	echo "Installing the Python packages for $(1)" >&2
	$(BIN)/python scripts/requirements.py $(1) > $@.txt
	$(PIP) --no-compile -c constraints.txt -r $@.txt
endef

.venv/.build: .venv/.created pyproject.toml constraints.txt
	$(call install_requirements,build)
	touch $@
# Commands outside make may be told to cache nothing, so what they need gets its bytecode here.
SELDOM_IMPORTED := tests?|pip|setuptools|graph_objs|fontTools|lexers|ray/(data|llm|rllib|serve|train|tune)
.venv/.run: .venv/.build
	$(call install_requirements,run)
	cd .venv && bin/python -m compileall -qq -x '/($(SELDOM_IMPORTED))/' lib || true
	touch $@
.venv/.test: .venv/.run
	scripts/system-packages test
	$(call install_requirements,test)
	touch $@

# Bytecode is written here because every round starts Python, which may be told to cache none.
# Left to themselves, Ninja and compileall would overlook a group's limits on cores and memory.
define compile
	echo "Compiling the libraries, the core and plugins; the first time takes a few minutes" >&2
	CMAKE_BUILD_PARALLEL_LEVEL=$${CMAKE_BUILD_PARALLEL_LEVEL:-$(CORES)} \
	$(PIP) --no-deps --no-build-isolation --editable . \
	  --config-settings build-dir=build/native --config-settings cmake.define.PAIRBENCH_WERROR=$(1) \
	  --config-settings cmake.define.PAIRBENCH_FAMILIES=$(2)
	$(BIN)/python -m compileall -q -j $(CORES) runner db dashboard plugins >/dev/null || true
endef

# A newer compiler's new warning must not stop a user, so only tests make warnings errors.
# A user's build has the families of `make run`; any other plugin compiles when it is first used.
.venv/.built: .venv/.build $(BUILD_INPUTS)
	$(call compile,OFF,broadcast+tracing+primitives)
	rm -f .venv/.built-strictly && touch $@
.venv/.built-strictly: .venv/.build $(BUILD_INPUTS)
	$(call compile,ON)
	touch .venv/.built $@

.PHONY: test-tools
test-tools:
	@$(MAKE) --no-print-directory --silent -j2 .venv/.test .venv/.built-strictly

# tidy(files, flags)
tidy = printf '%s\n' $(1) | xargs -I FILE -P $(CORES) $(BIN)/clang-tidy --quiet FILE -- $(2)
# Without the ./ a header's name would not match HeaderFilterRegex.
TIDY_CXX := -std=c++20 -I./native/include -I./plugins @build/native/tidy-flags -DPAIRBENCH_BUILT_WITH='""'

# The sources need no compiler, so they are read while it runs.
lint:
	@$(MAKE) --no-print-directory --silent -j2 lint-sources lint-native

lint-sources: .venv/.test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	@$(BIN)/clang-format --dry-run --Werror $(CXX_FILES)
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

# Most of the time goes to headers, so a folder's files are joined, but for mcl's, whose headers
# clash with GMP's. After a finding they are read one by one, which gives its true place.
NATIVE_CXX := $(filter %.cpp,$(NATIVE))
tidy-singly = $(call tidy,$(NATIVE_CXX),$(TIDY_CXX))
lint-native: .venv/.test .venv/.built-strictly
	@echo clang-tidy native
	@rm -rf build/tidy && mkdir -p build/tidy
	@for file in $(NATIVE_CXX); do \
	  folder=$$(dirname $$file); \
	  case $$file in */mcl*) unit=native-mcl ;; *) unit=$$(echo $$folder | tr / -) ;; esac; \
	  cat $$file >> build/tidy/$$unit.cpp; \
	  echo "-iquote ./$$folder" > build/tidy/$$unit.cpp.flags; \
	done
	@$(call tidy,$(filter %.c,$(NATIVE)),-std=c11)
	@$(call tidy,build/tidy/*.cpp,$(TIDY_CXX) @FILE.flags) || { $(tidy-singly); false; }

test: lint
	$(PYTEST) -m "not slow"

sanitize: test-tools
	$(BIN)/python -m tests.sanitizers --jobs $(CORES) $(ARGS)

test-full: test sanitize
	@echo clang-tidy on each file of the core and the plugins
	@$(call tidy,$(filter native/src/%,$(NATIVE_CXX)) $(filter %.cpp,$(PLUGINS)),$(TIDY_CXX))
	scripts/system-packages slow
	$(PYTEST) -m slow

format: test-tools
	$(BIN)/ruff check --fix --exit-zero --quiet
	$(BIN)/ruff format
	@$(BIN)/clang-format -i $(CXX_FILES)

clean:
	rm -rf .venv build
