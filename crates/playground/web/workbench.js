// Code, its settings, and the figure that is redrawn from them.

/** A run that takes longer than this says so. */
const SLOW_MS = 300;

/** Up to this width, viewer.css shows a diagram's narrow form. */
const WIDEST_PHONE = 560;

class Workbench {
  /**
   * @param {Engine} engine
   * @param {Example} example
   * @param {Keeper} keeper
   * @param {HTMLElement[]} actions Buttons for the end of the toolbar.
   */
  constructor(engine, example, keeper, actions) {
    this.example = example;
    this.keeper = keeper;
    this.settings = readOptions(example.options);
    /** @type {string | undefined} The options of the figure on the stage, unless it is another example's. */
    this.drawnOptions = undefined;
    /** Whether the figure on the stage is of the code and the options as they are now. */
    this.isDrawn = false;
    this.isQueued = false;
    this.slowTimer = 0;
    /** Called after each change, once it has been kept. */
    this.onChange = () => {};

    const pick = () => {
      this.settings = { ...this.settings, php: this.versions.chosen, show: this.views.chosen };
      this.edited();
    };
    this.versions = new Picker("PHP", VERSIONS, pick);
    this.views = new Picker("Show", VIEWS, pick);
    const reset = button("Reset", () => this.open(this.example));
    const buttons = element("div", { className: "zv-actions" }, reset, ...actions);
    const toolbar = element("div", { className: "zv-toolbar" });
    toolbar.append(this.versions.element, this.views.element, buttons);
    const box = element("div", { className: "zv-text" });
    this.messages = new Messages((line) => this.text.focus(line));
    this.stage = new Stage(() => this.run());
    const input = element("div", { className: "zv-input" }, element("div", {}, box, this.messages.element));
    this.element = element("div", { className: "zval-editor" }, toolbar, input, this.stage.element);
    // Beside a tall figure, the space under the last line looks like more of the text box.
    input.addEventListener("click", ({ target }) => target === input && this.text.focus());
    // mdBook turns the page on an arrow key, and opens its search on a letter.
    this.element.addEventListener("keydown", (event) => event.stopPropagation());

    this.text = new TextBox(box, engine, () => this.edited());
    this.runner = new Runner(engine, (reply) => this.show(reply));
    this.listing = new Listing(box, this.text, this.stage.element);
  }

  /**
   * @param {Example} example What Reset goes back to from now on.
   * @param {Draft} [draft] What the reader has made of it.
   */
  open(example, draft) {
    const { code, options } = draft ?? example;
    const isDraftPutAway = this.keeper.draft && this.keeper.draft.id !== draft?.id;
    // An undo in a draft must never bring back some other text, which would be kept in its place.
    const undoable = !draft && this.text.code !== "";
    this.keeper.turnTo(draft);
    [this.example, this.settings, this.drawnOptions] = [example, readOptions(options), undefined];
    this.versions.chosen = this.settings.php;
    this.views.chosen = this.settings.show;
    this.stage.startAfresh();
    this.text.replace(code, { undoable });
    this.edited();
    this.messages.tell(isDraftPutAway ? "What you typed is kept among the playground's drafts." : "");
  }

  get link() {
    return writeLink(this.text.code, this.settings);
  }

  get options() {
    return fieldsOf(this.settings).join(" ");
  }

  /** Replacing a selection is two changes, and needs only one run. */
  edited() {
    this.messages.tell("");
    this.isDrawn = false;
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => {
      this.isQueued = false;
      this.keeper.keep(this.example, this.text.code, this.options);
      if (this.keeper.hasFailed)
        this.messages.tell("This browser will not keep your code. Copy it before you leave.");
      // The worker runs while the page sees to its address and its list of drafts.
      this.run();
      this.onChange();
    });
  }

  run() {
    this.runner.run({
      code: this.text.code,
      options: this.options,
      reference: this.example.reference,
      by_opcode: this.stage.choices.mode === "opcode",
      // A phone that is held sideways may be turned.
      has_wide_screen: Math.min(innerWidth, screen.height) > WIDEST_PHONE,
    });
    this.stage.element.ariaBusy = "true";
    clearTimeout(this.slowTimer);
    this.slowTimer = setTimeout(() => this.messages.showRunning(), SLOW_MS);
  }

  /** @param {Reply} reply */
  show({ html, errors, compiles, indices }) {
    clearTimeout(this.slowTimer);
    // The book's own figure has the author's choice of step, and the tick.
    const original = isSameExample(this.example, this.text.code, this.options) && this.example.figure;
    // Code that is half typed is no reason to take the last figure away.
    const isHalfTyped = !compiles && this.drawnOptions === this.options;
    const figure = original ? original.cloneNode(true) : html && !isHalfTyped && parseFigure(html);
    if (!(figure instanceof Element)) {
      this.listing.reset([]);
      this.stage.dim(true);
    } else if (this.isDrawn) {
      this.stage.addOpcodeSteps(figure);
    } else {
      this.listing.reset(indices);
      this.stage.show(figure);
      [this.drawnOptions, this.isDrawn] = [this.options, true];
    }
    this.stage.element.ariaBusy = "false";

    const problems = original ? [] : errors;
    const lines = problems.flatMap(({ line }) => line ?? []);
    this.messages.showErrors(problems);
    this.text.mark("zv-error-line", lines);
  }
}

/** @param {string} html The renderer's own markup, in which the reader's text is already escaped. */
function parseFigure(html) {
  return element("div", { innerHTML: html }).firstChild;
}
