// The playground's links and starting examples.

import assert from "node:assert/strict";
import { test } from "node:test";

import { code, drawn, output, playing, type } from "./editing.js";
import { open } from "./harness.js";

test("a link of format 1 opens whole", async (t) => {
  const link =
    "#v=1&php=5.1,5.6&show=output,opcodes,bytes&encodings=utf-8,utf-7&optimize&code=%24a+%3D+%27%C3%A9%27%3B%0Aecho+1+%2B+1%3B";
  const page = await playing(t, link);
  assert.equal(await code(page), "$a = 'é';\necho 1 + 1;");
  const ticked = await page
    .locator(".zv-picker input:checked")
    .evaluateAll((all) => all.map((box) => box.value));
  assert.deepEqual(ticked, ["5.1", "5.6", "output", "opcodes", "bytes"]);
  assert.match(await page.locator(".zv-stage").textContent(), /fold expressions.*utf-7/is);
});

test("the address follows the code, and code in it is only ever text", async (t) => {
  const hostile = "echo '</script><img src=x onerror=\"window.hacked=1\">'; // & # % + 😀";
  const page = await playing(t);
  await type(page, hostile);
  await page.waitForURL(/#v=1&.*hacked/);
  const shared = await open(t, page.url());
  await drawn(shared);
  assert.equal(await code(shared), hostile);
  assert.match((await output(shared))[0], /<img src=x/);
  assert.equal(await shared.locator("main img").count(), 0);
});

test("a link that is damaged or from the future says so and keeps its code", async (t) => {
  const future = await playing(t, "#v=99&code=echo+1%3B");
  assert.match(await future.locator(".zv-link-status").innerText(), /format/);
  assert.equal(await code(future), "echo 1;");
  const damaged = await playing(t, "#v=1&php=%3Cb%3E&code=echo+1%3B");
  assert.match(await damaged.locator(".zv-problem").innerText(), /unknown PHP version `<b>`/);
});

test("every starting example runs, on a phone, and Tab leaves the text box", async (t) => {
  const page = await playing(t, "", { viewport: { width: 360, height: 700 }, hasTouch: true });
  const chooser = page.getByLabel("Start from an example");
  for (let index = 1; index < (await chooser.locator("option").count()); index++) {
    await chooser.selectOption({ index });
    await drawn(page);
    assert.equal(await page.locator(".zv-problem").count(), 0);
    assert.ok(await page.locator("html").evaluate((html) => html.scrollWidth <= html.clientWidth));
  }
  await page.locator(".zv-text").tap();
  // Ace takes the focus a second time on a timer, which a scripted Tab can outrun.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  assert.equal(await page.locator("textarea:focus").count(), 1);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("textarea:focus").count(), 0);
});
