// `npm run bench`: the time from a keystroke to the new figure laid out, beside one frame of a 60 Hz screen.

import { test } from "node:test";

import { inBook, open } from "./harness.js";

const FRAME_MS = 16;
const KEYSTROKES = 100;

const VERSIONS = ["4.3", "5.1", "5.6", "7.4", "8.5"];
const SETTINGS = [
  ...VERSIONS.map((php) => ({ php, show: "heap,output" })),
  ...VERSIONS.map((php) => ({ php, show: "heap,output,opcodes" })),
  { php: "5.6,8.5", show: "heap,output" },
];

const CODE = `function add($list, $item) {
    $list[] = $item;
    return $list;
}
$name = str_repeat('ab', 2);
$list = array($name, 2);
$copy = $list;
$alias = &$list;
$longer = add($copy, 3);
$box = new stdClass;
$box->list = $longer;
$same = $box;
$name .= '!';
unset($copy);
echo count($longer);`;

/** Each key is typed and deleted by turns. */
const EDITS = {
  "a letter in a string": { key: "x", line: 13, column: 10 },
  "an ampersand that reshapes the heap": { key: "&", line: 7, column: 8 },
  "a hash that comments out a statement": { key: "#", line: 7, column: 0 },
};

/** Runs in the page. */
async function medianRedraw({ keystrokes, key, line, column }) {
  const editor = window.ace.edit(document.querySelector(".zv-text"));
  const stage = document.querySelector(".zv-stage");
  const [times, engineTimes] = [[], []];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const [start, deliver] = [performance.now(), this.onmessage];
    this.onmessage = (event) => {
      engineTimes.push(performance.now() - start);
      deliver(event);
    };
    post.call(this, message);
  };
  editor.gotoLine(line, column);
  while (times.length < keystrokes) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    const start = performance.now();
    const redrawn = new Promise((resolve) => stage.addEventListener("zval:enhance", resolve, { once: true }));
    if (times.length % 2) editor.remove("left");
    else editor.insert(key);
    await redrawn;
    stage.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return [times, engineTimes].map((all) => all.sort((first, second) => first - second)[keystrokes / 2]);
}

for (const { php, show } of SETTINGS) {
  for (const [name, edit] of Object.entries(EDITS)) {
    test(`redrawing 15 lines on PHP ${php} with ${show}, after ${name}`, async (t) => {
      const link = new URLSearchParams({ v: 1, php, show, code: CODE });
      const page = await open(t, `${inBook("practice/playground.html")}#${link}`);
      await page.locator(".zv-stage figure").waitFor();
      const [median, inWorker] = await page.evaluate(medianRedraw, { keystrokes: KEYSTROKES, ...edit });
      t.diagnostic(
        `${median.toFixed(1)} ms, ${(median / FRAME_MS).toFixed(2)} of a frame; ${inWorker.toFixed(1)} ms of it in the worker`,
      );
    });
  }
}
