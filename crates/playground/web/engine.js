// The Rust engine. Scripts run in a worker, so that no script can freeze the page.

/**
 * @typedef {object} DrawRequest
 * @property {string} code
 * @property {string} options
 * @property {string | null} reference
 * @property {boolean} by_opcode Whether the figure is to have its steps by opcode too.
 * @property {boolean} has_wide_screen If so, diagrams get no form for a phone.
 */

/**
 * @typedef {object} Reply
 * @property {string | null} html
 * @property {{line: number | null, message: string}[]} errors
 * @property {boolean} compiles Whether any version got as far as running the code.
 * @property {number[]} indices For each byte that the figure's spans count, its index in the code.
 */

/** A run that a newer one has overtaken may go on this long. Most end sooner than a worker can restart. */
const GRACE_MS = 150;

/** The engine's own limit on opcodes comes first on all but the slowest devices. */
const PATIENCE_MS = 30_000;

/**
 * Passes bytes to an exported function, and gives its reply.
 * @param {WebAssembly.Instance} instance
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function exchange(instance, name, bytes) {
  const functions = /** @type {Record<string, (length?: number) => number>} */ (instance.exports);
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  /** @param {number} length */
  const buffer = (length) => new Uint8Array(memory.buffer, functions.buffer() >>> 0, length);
  functions.reserve(bytes.length);
  buffer(bytes.length).set(bytes);
  return buffer(functions[name]());
}

/**
 * @param {WebAssembly.Instance} instance
 * @param {"draw" | "colour"} name
 * @param {string} text
 */
function callEngine(instance, name, text) {
  return JSON.parse(new TextDecoder().decode(exchange(instance, name, new TextEncoder().encode(text))));
}

/** The worker, with the two functions above. A page opened from a file can start one only from text. */
function serve() {
  /** @type {WebAssembly.Instance | undefined} */
  let instance;
  self.onmessage = (
    /** @type {MessageEvent<{module: WebAssembly.Module, request: DrawRequest}>} */ { data },
  ) => {
    instance ??= new WebAssembly.Instance(data.module);
    self.postMessage(callEngine(instance, "draw", JSON.stringify(data.request)));
  };
}

class Engine {
  /** @param {typeof zvalEngine} modules */
  static async unpack({ packed, unpacker }) {
    /** @param {string} base64 */
    const bytes = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const helper = await WebAssembly.instantiate(bytes(unpacker));
    const { module, instance } = await WebAssembly.instantiate(
      exchange(helper.instance, "unpack", bytes(packed)),
    );
    return new Engine(module, instance);
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Instance} lexer Only ever asked to colour, which always ends at once.
   */
  constructor(module, lexer) {
    this.module = module;
    this.lexer = lexer;
    this.workerUrl = URL.createObjectURL(new Blob([`${exchange}\n${callEngine}\n(${serve})();`]));
  }

  /**
   * @param {string} code
   * @returns {{type: string, value: string}[][]} The tokens of each line.
   */
  colour(code) {
    return callEngine(this.lexer, "colour", code);
  }
}

/** One editor's worker. Only the newest request is ever answered. */
class Runner {
  /**
   * @param {Engine} engine
   * @param {(reply: Reply) => void} deliver
   */
  constructor(engine, deliver) {
    this.engine = engine;
    this.deliver = deliver;
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** @type {DrawRequest | undefined} */
    this.waiting = undefined;
    this.isBusy = false;
    this.timer = 0;
  }

  /** @param {DrawRequest} request */
  run(request) {
    if (!this.isBusy) return this.start(request);
    if (!this.waiting) this.giveUpAfter(GRACE_MS);
    this.waiting = request;
  }

  stop() {
    clearTimeout(this.timer);
    this.worker?.terminate();
    this.worker = undefined;
  }

  /** @param {DrawRequest} request */
  start(request) {
    this.isBusy = true;
    this.worker ??= new Worker(this.engine.workerUrl);
    this.worker.onmessage = ({ data }) => this.finish(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.abandon(
        "This script needs more memory or deeper calls than the browser allows. Is there an endless loop?",
      );
    };
    this.worker.postMessage({ module: this.engine.module, request });
    this.giveUpAfter(PATIENCE_MS);
  }

  /** @param {number} delay */
  giveUpAfter(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.abandon(`Stopped after ${delay / 1000} seconds. Is there an endless loop?`),
      delay,
    );
  }

  /** @param {string} message */
  abandon(message) {
    this.stop();
    this.finish({ html: null, errors: [{ line: null, message }], compiles: false, indices: [] });
  }

  /** @param {Reply} reply */
  finish(reply) {
    clearTimeout(this.timer);
    const next = this.waiting;
    [this.isBusy, this.waiting] = [false, undefined];
    if (next) this.start(next);
    else this.deliver(reply);
  }
}
