// `npm run bench`: the time from a keystroke to the new figure laid out, beside one frame of a 60 Hz screen.

import { test } from "node:test";

import { inBook, open } from "./harness.js";

const FRAME_MS = 16;
const KEYSTROKES = 100;

const SETTINGS = [
  { php: "8.5", show: "heap,output" },
  { php: "8.5", show: "heap,output,opcodes" },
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

/** It is typed and deleted by turns, and reshapes the heap. */
const EDIT = { key: "&", line: 7, column: 8 };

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
  // Otherwise each keystroke would start a draft or end one, as only a reader's first does.
  editor.navigateFileEnd();
  editor.insert("\n");
  await new Promise((resolve) => setTimeout(resolve, 500));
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
  test(`redrawing 15 lines on PHP ${php} with ${show}`, async (t) => {
    const link = new URLSearchParams({ v: 1, php, show, code: CODE });
    const page = await open(t, `${inBook("practice/playground.html")}#${link}`);
    await page.locator(".zv-stage figure").waitFor();
    const [median, inWorker] = await page.evaluate(medianRedraw, { keystrokes: KEYSTROKES, ...EDIT });
    t.diagnostic(
      `${median.toFixed(1)} ms, ${(median / FRAME_MS).toFixed(2)} of a frame; ${inWorker.toFixed(1)} ms of it in the worker`,
    );
  });
}
