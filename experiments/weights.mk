# `make weights` tunes both bots from their untuned start, and writes the answers into bots/.
# It takes about three and a half CPU hours. Run it again to resume, or delete runs/shipped to start afresh.
STEPS = runs/shipped
TUNE = $(GO) run ./cmd/tune

.PHONY: weights snake-weights cellularena-weights

weights: snake-weights cellularena-weights
	$(MAKE) docs

snake-weights: $(STEPS)/snake/3-free.json
	$(TUNE) export --game snake --weights $< --into bots/snakebot

cellularena-weights: $(STEPS)/cellularena/3-search.json
	$(TUNE) export --game cellularena --weights $< --into bots/cellbot

# Each step starts from the answer of the one before.
$(STEPS)/snake/2-large.json: $(STEPS)/snake/1-small.json
$(STEPS)/snake/3-free.json: $(STEPS)/snake/2-large.json
$(STEPS)/cellularena/2-fine.json: $(STEPS)/cellularena/1-rough.json
$(STEPS)/cellularena/3-search.json: $(STEPS)/cellularena/2-fine.json $(STEPS)/cellularena/units.txt

# A step's answer is copied out of its run's folder only once the run has ended.
$(STEPS)/%.json:
	if [ -d $(STEPS)/$* ]; then $(TUNE) --resume $(STEPS)/$*; else \
		$(TUNE) --config experiments/$*.toml $(addprefix --from ,$(filter %.json,$^)) --out $(STEPS)/$*; fi
	cp $(STEPS)/$*/tuned.json $@

# The search is tuned with the model that it will ship with.
$(STEPS)/cellularena/units.txt: $(STEPS)/cellularena/2-fine.json
	$(GO) run ./experiments/cellularena/model -weights $<
	cp bots/cellbot/units.go $@
