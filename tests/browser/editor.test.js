// The Edit button, with the engine running as WebAssembly.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { CHAPTER, code, drawn, editing, output, playing, type } from "./editing.js";
import { inBook, open, seriousFindings, servedUnder } from "./harness.js";

test("nothing of the editor loads until Edit is pressed", async (t) => {
  const page = await open(t, inBook(CHAPTER));
  assert.equal(await page.locator("[src*=zval-editor], [href*=zval-editor]").count(), 0);
});

test("the five engines and the renderer weigh at most 1,200 KB gzipped", (t) => {
  const weight = gzipSync(readFileSync(new URL(inBook("zval-editor/engine.js")))).length;
  t.diagnostic(`${weight} bytes`);
  assert.ok(weight <= 1_200_000);
});

test("typing redraws the figure, with a stepper and without the tick", async (t) => {
  const page = await editing(t);
  await type(page, "$zebra = str_repeat('z', 3);\necho $zebra;");
  assert.equal(await page.locator(".zv-stage .zv-tick").count(), 0);
  await page.keyboard.type(" echo 'sure?';");
  await drawn(page);
  assert.match((await output(page))[0], /zzzsure\?/);
  await page.locator(".zv-stage").getByRole("slider").fill("0");
  await drawn(page);
  assert.match(await page.locator(".zv-stage .zv-sentence.zv-on").first().innerText(), /\$zebra/);
  assert.equal(await page.locator(".ace_gutter-cell.zv-current-line").innerText(), "1");
  assert.equal(await page.locator(".ace_variable").first().innerText(), "$zebra");
  assert.deepEqual(await seriousFindings(page), []);
});

test("one quote recolours the lines after it, and so does taking it back", async (t) => {
  const page = await playing(t, `#${new URLSearchParams({ v: 1, code: "echo 1;\n$later = 2;\necho '';" })}`);
  const later = (kind) => page.locator(`.ace_${kind}`, { hasText: "$later" }).waitFor();
  await later("variable");
  await page.getByLabel("PHP code").focus();
  await page.keyboard.type("'");
  await later("string");
  await page.keyboard.press("Backspace");
  await later("variable");
  assert.equal(await page.locator(".ace_string").innerText(), "''");
});

test("stepping by opcode starts where the reader was, and lasts through typing", async (t) => {
  const page = await playing(t, "#v=1&php=8.5&code=%24a+%3D+1%3B%0A%24b+%3D+%24a+%2B+1%3B");
  await page.getByRole("slider").fill("0");
  await page.getByRole("button", { name: "by opcode" }).click();
  await drawn(page);
  assert.match(await page.getByRole("slider").getAttribute("aria-valuetext"), /line 1$/);
  await type(page, "$c = str_repeat('a', 2);");
  assert.equal(await page.getByRole("button", { name: "by opcode" }).getAttribute("aria-pressed"), "true");
  assert.match(await page.locator(".zv-stage").textContent(), /SEND_VAL/);
});

test("any version can be chosen, and Reset and Close restore the example", async (t) => {
  const page = await editing(t);
  const original = await code(page);
  const position = await page.locator(".zv-edited .zv-position").textContent();
  await page.locator(".zv-stage").getByRole("button", { name: "by opcode" }).click();
  await type(page, "$a = new stdClass; $a->n = 1; $b = $a; $b->n = 2; echo $a->n;");
  await page.getByLabel("4.3", { exact: true }).check();
  await page.getByLabel("5.6", { exact: true }).uncheck();
  await drawn(page);
  assert.deepEqual(
    (await output(page)).map((text) => text.at(-1)),
    ["1", "2"],
  );

  await page.getByRole("button", { name: "Reset" }).click();
  assert.equal(await code(page), original);
  assert.equal(await page.getByLabel("4.3", { exact: true }).isChecked(), false);
  await drawn(page);
  assert.equal(await page.locator(".zv-stage .zv-position").innerText(), position);
  assert.match(await page.locator(".zv-stage .zv-verified").first().innerText(), /Matches a recording/);
  await page.getByRole("button", { name: "Close" }).click();
  assert.equal(await page.locator(".zval-editor:visible, .zv-edited").count(), 0);
  assert.equal(await page.locator(":focus").innerText(), "Edit");
});

test("a syntax error appears at its line while the last good figure stays, dimmed", async (t) => {
  const page = await editing(t);
  await type(page, "echo 'good';");
  await type(page, "echo 'bad';\n$a = ;");
  assert.match(await page.locator(".zv-problem").first().innerText(), /^Line 2/);
  assert.equal(await page.locator(".ace_gutter-cell.zv-error-line").innerText(), "2");
  assert.match(await page.locator(".zv-stale").textContent(), /good/);
  await page.keyboard.press("ControlOrMeta+z");
  await drawn(page);
  assert.equal(await page.locator(".zv-stale, .zv-problem").count(), 0);
});

test("an endless loop or recursion ends in a message, and the editor lives on", async (t) => {
  const page = await playing(t);
  for (const endless of ["while (1) {}", "function f() { array_map('f', array(1)); } f();"]) {
    await type(page, endless);
    assert.match(await page.locator(".zv-problem").first().innerText(), /limit reached.*endless loop/);
  }
  await page.keyboard.insertText("while (1) {}");
  await type(page, "echo 'alive';");
  assert.match((await output(page))[0], /alive/);
});

test("it works from a static host, under a sub-path", async (t) => {
  const page = await editing(t, `${await servedUnder("/some/where/")}${CHAPTER}`);
  await type(page, "echo 6 * 7;");
  await page.getByRole("link", { name: "Open in the playground" }).click();
  await page.waitForURL(/some\/where\/practice\/playground/);
  await drawn(page);
  assert.match((await output(page))[0], /42/);
});
