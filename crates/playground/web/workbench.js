// Code, its settings, and the figure that is redrawn from them.

/** A run that takes longer than this says so. */
const SLOW_MS = 300;

class Workbench {
  /**
   * @param {Engine} engine
   * @param {Example} example
   * @param {HTMLElement[]} actions Buttons for the end of the toolbar.
   */
  constructor(engine, example, actions) {
    this.example = example;
    this.settings = readOptions(example.options);
    this.isQueued = false;
    this.slowTimer = 0;
    this.byOpcode = false;
    /** @type {DrawRequest["steps"]} What was last asked for. */
    this.steps = "lines";
    /** Whether that only adds steps to the figure on the page. */
    this.isAddingSteps = false;
    /** Whether the figure has only its opening step, and nothing more is on its way. */
    this.showsGlimpse = false;
    /** Called before each redraw. */
    this.onChange = () => {};

    const pick = () => {
      this.settings = { ...this.settings, php: this.versions.chosen, show: this.views.chosen };
      this.redraw();
    };
    this.versions = new Picker("PHP", VERSIONS, pick);
    this.views = new Picker("Show", VIEWS, pick);
    const reset = button("Reset", () => this.open(this.example, { undoable: true }));
    const buttons = element("div", { className: "zv-actions" }, reset, ...actions);
    const toolbar = element(
      "div",
      { className: "zv-toolbar" },
      this.versions.element,
      this.views.element,
      buttons,
    );
    const box = element("div", { className: "zv-text" });
    this.messages = element("div", { className: "zv-messages", role: "status" });
    this.stage = element("div", { className: "zv-stage" });
    const input = element("div", { className: "zv-input" }, box, this.messages);
    this.element = element("div", { className: "zval-editor" }, toolbar, input, this.stage);
    // Beside a tall figure, the space under the last line looks like more of the text box.
    input.addEventListener("click", ({ target }) => target === input && this.text.focus());
    this.stage.addEventListener("click", (event) => this.chooseMode(event), { capture: true });
    // A keystroke draws only the step on show. The rest are drawn as the reader reaches for them.
    for (const reach of ["pointermove", "pointerdown", "focusin"]) {
      this.stage.addEventListener(reach, () => this.showsGlimpse && this.addSteps("lines"));
    }
    // mdBook turns the page on an arrow key, and opens its search on a letter.
    this.element.addEventListener("keydown", (event) => event.stopPropagation());

    this.text = new TextBox(box, engine, () => this.redraw("glimpse"));
    this.runner = new Runner(engine, (reply) => this.show(reply));
    this.listing = new Listing(box, this.text, this.stage);
    // The stepper lights the code first, and shows the step after that.
    this.stage.addEventListener("zval:light", () => queueMicrotask(() => this.fillBlankStep()));
  }

  /**
   * @param {Example} example What Reset goes back to from now on.
   * @param {{undoable: boolean}} how
   */
  open(example, how = { undoable: false }) {
    this.example = example;
    this.settings = readOptions(example.options);
    this.versions.chosen = this.settings.php;
    this.views.chosen = this.settings.show;
    this.text.replace(example.code, how);
    this.redraw();
  }

  close() {
    this.runner.stop();
    this.text.close();
    this.element.remove();
  }

  get link() {
    return writeLink(this.text.code, this.settings);
  }

  /**
   * Replacing a selection is two changes, and needs only one run.
   * @param {"glimpse" | "lines"} steps
   */
  redraw(steps = "lines") {
    this.steps = this.byOpcode ? "opcodes" : steps;
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => {
      [this.isQueued, this.isAddingSteps] = [false, false];
      this.run();
      this.onChange();
    });
  }

  /** @param {"lines" | "opcodes"} steps */
  addSteps(steps) {
    [this.steps, this.isAddingSteps] = [steps, true];
    this.run();
  }

  run() {
    const [options, { reference }] = [fieldsOf(this.settings).join(" "), this.example];
    this.runner.run({ code: this.text.code, options, reference, steps: this.steps });
    this.stage.ariaBusy = "true";
    this.showsGlimpse = false;
    clearTimeout(this.slowTimer);
    this.slowTimer = setTimeout(() => this.messages.replaceChildren(element("p", {}, "Running…")), SLOW_MS);
  }

  /** @param {Reply} reply */
  show({ html, errors, broken, indices }) {
    clearTimeout(this.slowTimer);
    const isWorthDrawing = !broken || this.example.breaks || this.isAddingSteps || !this.stage.firstChild;
    const figure = isWorthDrawing ? html : null;
    if (figure === null) {
      this.listing.reset([]);
    } else {
      const place = this.isAddingSteps ? placeIn(this.stage) : undefined;
      patchFigure(this.stage, figure);
      this.listing.reset(indices);
      this.stage.firstElementChild?.dispatchEvent(new Event("zval:enhance", { bubbles: true }));
      if (place) returnTo(place, this.stage);
      if (this.byOpcode)
        /** @type {HTMLElement | null} */ (this.stage.querySelector("[data-mode=opcode]"))?.click();
      this.showsGlimpse = this.steps === "glimpse";
    }
    this.stage.classList.toggle("zv-stale", figure === null);
    this.stage.inert = figure === null;
    this.stage.ariaBusy = "false";
    this.messages.replaceChildren(...errors.map((error) => this.describe(error)));
    this.text.mark(
      "zv-error-line",
      errors.flatMap(({ line }) => line ?? []),
    );
  }

  /**
   * A figure is drawn without its steps by opcode until the reader asks for them.
   * @param {MouseEvent} event
   */
  chooseMode(event) {
    const mode = event.target instanceof HTMLElement ? event.target.dataset.mode : undefined;
    if (mode === "opcode" && this.steps !== "opcodes") {
      event.stopPropagation();
      this.addSteps("opcodes");
    }
    if (mode) this.byOpcode = mode === "opcode";
  }

  /** @param {Reply["errors"][number]} error */
  describe({ line, message }) {
    const place = line === null ? [] : [button(`Line ${line}`, () => this.text.focus(line)), " "];
    return element("p", { className: "zv-problem" }, ...place, message);
  }

  fillBlankStep() {
    if (this.showsGlimpse && this.stage.querySelector(".zv-sentence.zv-on:empty")) this.addSteps("lines");
  }
}
