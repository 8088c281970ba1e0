// The playground's links and starting examples.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PLAYGROUND, code, drawn, output, playing, type } from "./editing.js";
import { open, servedUnder } from "./harness.js";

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
  assert.match(await damaged.locator(".zv-problem").innerText(), /unknown PHP version <b>/);
  assert.equal(await damaged.locator(".zv-problem code").first().innerText(), "<b>");
});

test("it opens on PHP 8.5 alone", async (t) => {
  const page = await playing(t);
  assert.equal(await page.getByRole("group", { name: "PHP" }).locator(":checked").inputValue(), "8.5");
});

test("a version that cannot parse the script, and an empty view, each get a note and hide nothing", async (t) => {
  const page = await playing(t, "#v=1&php=5.6,8.5&show=heap,output,buckets&code=1%3B");
  await type(page, "$twice = fn($n) => 2 * $n;\necho $twice(21);");
  const [old, modern] = await page.locator(".zv-stage:not(.zv-stale) .zv-panel").allInnerTexts();
  assert.match(old, /PHP stops with an error on line 1/);
  assert.match(modern, /\$twice.*42.*Nothing to draw: buckets needs an array/s);
});

test("a script that throws or is refused shows its run up to there, typed or linked", async (t) => {
  const typed = await playing(t);
  for (const ending of ["throw new Exception('no');", "unlink('a');"]) {
    const source = `$kept = range(1, 3);\necho 'so far';\n${ending}`;
    await type(typed, source);
    const linked = await playing(t, `#${new URLSearchParams({ v: 1, code: source })}`);
    for (const page of [typed, linked]) {
      assert.match(await page.locator(".zv-stage:not(.zv-stale)").innerText(), /\$kept.*so far.*on line 3/s);
      assert.match(await page.locator(".zv-problem").innerText(), /^Line 3/);
    }
  }
});

test("messages and a copied link show in the window, however long the script", async (t) => {
  const address = `${await servedUnder("/")}${PLAYGROUND}`;
  for (const width of [360, 1400]) {
    const page = await open(t, address, {
      viewport: { width, height: 700 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await drawn(page);
    await type(page, `$a = ;${"\n$b = 1;".repeat(50)}`);
    await page.locator(".zv-toolbar").evaluate((toolbar) => toolbar.scrollIntoView({ block: "center" }));
    const isInWindow = (part) =>
      part.evaluate((element) => {
        const { left, top, bottom } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + 5, (top + bottom) / 2));
      });
    assert.ok(await isInWindow(page.locator(".zv-problem")));
    await page.getByRole("button", { name: "Copy link" }).click();
    assert.ok(await isInWindow(page.getByRole("button", { name: "Link copied" })));
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /#v=1&.*code=%24a/);
  }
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
