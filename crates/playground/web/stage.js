// Where the editor shows its figure. A new one replaces the old whole, and the reader's choices carry over.

const SCROLLERS = ".zv-scrolls, .zv-view";

/** They wait in a script element until they are first played. */
const OPCODE_STEPS = '[data-reel="opcode"], [data-by="opcode"]';

class Stage {
  /** @param {() => void} askForOpcodeSteps Called when the reader chooses them, and the figure has none. */
  constructor(askForOpcodeSteps) {
    this.element = element("div", { className: "zv-stage" });
    /** @type {{tab?: string, mode?: string, isUnfolded?: boolean}} What the reader has chosen in the figure. */
    this.choices = {};
    /** @param {Event} event */
    const noteButton = (event) => {
      const pressed = /** @type {Element} */ (event.target).closest("button");
      if (pressed?.role === "tab") this.choices.tab = tabName(pressed);
      this.choices.mode = pressed?.dataset.mode ?? this.choices.mode;
      if (pressed?.dataset.mode !== "opcode" || this.element.querySelector(OPCODE_STEPS)) return;
      event.stopPropagation();
      askForOpcodeSteps();
    };
    this.element.addEventListener("click", noteButton, { capture: true });
    this.element.addEventListener("click", () => {
      this.choices.isUnfolded = this.element.querySelector(".zv-unfolded") !== null;
    });
  }

  /** The next figure has nothing to do with this one. */
  startAfresh() {
    this.choices = {};
  }

  /** @param {Node} figure As it was rendered, and not yet enhanced. */
  show(figure) {
    const stage = this.element;
    const scrolled = [...stage.querySelectorAll(SCROLLERS)].map((part) => [part.scrollLeft, part.scrollTop]);
    const position = () => stage.querySelector(".zv-position")?.textContent;
    const earlierPosition = position();
    // A figure is short until it is enhanced, and the page would scroll up to make do.
    stage.style.minHeight = `${stage.offsetHeight}px`;
    stage.replaceChildren(figure);
    this.dim(false);
    figure.dispatchEvent(new Event("zval:enhance", { bubbles: true }));
    const { tab, mode, isUnfolded } = this.choices;
    for (const button of stage.querySelectorAll("button")) {
      if (button.role === "tab" ? tabName(button) === tab : mode && button.dataset.mode === mode)
        button.click();
    }
    if (isUnfolded) /** @type {HTMLElement | null} */ (stage.querySelector("[data-tool=unfold]"))?.click();
    const restore = () =>
      stage.querySelectorAll(SCROLLERS).forEach((part, at) => {
        const [left, top] = scrolled[at] ?? [];
        if (left || top) part.scrollTo(left, top);
      });
    // The figure is about to scroll to its step's subject, which matters more only if that is another step.
    if (position() === earlierPosition) queueMicrotask(restore);
    else restore();
    stage.style.minHeight = "";
  }

  /**
   * Keeps the figure, and so the reader's place in it, and gives it the steps that it lacked.
   * @param {Element} fuller The same figure, with steps by opcode.
   */
  addOpcodeSteps(fuller) {
    const [panels, fullerPanels] = [this.element, fuller].map((root) => root.querySelectorAll(".zv-panel"));
    // A script such as `1;` turns out to have no such steps.
    if (!fuller.querySelector(OPCODE_STEPS) || panels.length !== fullerPanels.length)
      return this.show(fuller);
    fullerPanels.forEach((panel, at) => {
      const steps = panel.querySelector(OPCODE_STEPS);
      if (steps) panels[at].querySelector('[data-reel="line"], [data-by="line"]')?.after(steps);
    });
    /** @type {HTMLElement | null} */ (
      this.element.querySelector(`[data-mode="${this.choices.mode}"]`)
    )?.click();
  }

  /** @param {boolean} isStale Whether the figure is of code that has since been changed. */
  dim(isStale) {
    this.element.classList.toggle("zv-stale", isStale);
    this.element.inert = isStale;
  }
}

/**
 * The same with or without its ticks.
 * @param {HTMLElement} tab
 */
function tabName(tab) {
  return tab.textContent.replace(/[✓\s]/g, "");
}
