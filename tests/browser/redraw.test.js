// What a keystroke redraws, and what it leaves in place.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, playing, type } from "./editing.js";
import { draw, open } from "./harness.js";

test("a keystroke draws the step on show, and the rest come without moving the reader", async (t) => {
  const page = await playing(t, "#v=1&php=5.6,8.5&code=1%3B");
  const sentences = page.locator(".zv-stage .zv-sentence:not(:empty)");
  await type(page, "$first = 1;\n$second = 2;\n$third = 3;");
  assert.equal(await sentences.count(), 2);
  // As some screen readers do it, with neither a pointer nor the focus, and all before the steps arrive.
  await page.locator(".zv-stage").evaluate((stage) => {
    stage.querySelectorAll("[role=tab]")[1].click();
    stage.querySelector("[aria-label='Previous step']").click();
  });
  await drawn(page);
  assert.equal(await sentences.count(), 6);
  assert.equal(await page.getByRole("tab", { selected: true }).innerText(), "PHP 8.5");
  assert.match(
    await page.locator(".zv-stage .zv-heap:visible").getAttribute("aria-label"),
    /\$second(?!.*\$third)/,
  );
  assert.match(await page.locator(".zv-stepper [role=status]").textContent(), /\$second/);

  await page.keyboard.type(" ");
  await drawn(page);
  await page.keyboard.press("Tab");
  await drawn(page);
  assert.equal(await sentences.count(), 6);
  assert.equal(await page.locator(".zv-stage :focus").count(), 1);
});

test("the browser's figure is the one that the build draws", async (t) => {
  const source = "$a = array('k' => 1.5, str_repeat('é', 2));\n$b = $a;\n$c = &$b[0];\nvar_dump($b);\n";
  const [php, show] = ["4.3,5.1,5.6,7.4,8.5", "heap,output,opcodes,costs"];
  const built = await open(t, draw(source, "--php", php, "--show", show), { javaScriptEnabled: false });
  const page = await playing(t, `#${new URLSearchParams({ v: 1, php, show, code: `<?php ${source}` })}`);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      this.addEventListener("message", ({ data }) => {
        window.drawnMarkup = Object.assign(document.createElement("div"), { innerHTML: data.html }).innerHTML;
      });
      post.call(this, request);
    };
  });
  await page.getByRole("button", { name: "by opcode" }).click();
  const markup = await (await page.waitForFunction(() => window.drawnMarkup)).jsonValue();
  // Only a book has a reference for opcodes to link to.
  const unlinked = markup.replaceAll(/<a (class="zv-opcode") href="[^"]*">(\w+)<\/a>/g, "<span $1>$2</span>");
  assert.equal(unlinked, await built.locator(".zval-example").evaluate((figure) => figure.outerHTML));
});

test("a figure that has been redrawn many times is the one that a fresh page draws", async (t) => {
  const settings = { v: 1, php: "5.6,7.4,8.5", show: "heap,output,opcodes" };
  const page = await playing(t, `#${new URLSearchParams({ ...settings, code: "echo 1;" })}`);
  const figure = (each) => each.locator(".zv-stage figure");
  for (const code of [
    "$a = range(1, 3); $b = $a; $b[] = 'x'; echo count($b);",
    "$a = range(1, 3); $b = &$a; $b[] = 'x'; echo count($b);",
    "$o = new stdClass; $o->o = $o; unset($o); gc_collect_cycles();",
    "$n = 1; $m = 2;",
  ]) {
    await type(page, code);
    await page.locator(".zv-stage").dispatchEvent("pointermove");
    await drawn(page);
    const fresh = await playing(t, `#${new URLSearchParams({ ...settings, code })}`);
    await Promise.all([page, fresh].map((each) => each.evaluate(() => new Promise(requestAnimationFrame))));
    const shape = (root) =>
      [root, ...root.querySelectorAll("*")].map((element) => [
        element.tagName,
        element
          .getAttributeNames()
          .map((name) => `${name}=${element.getAttribute(name)}`)
          .sort(),
        element.textContent.length < 200 && element.textContent,
      ]);
    assert.deepEqual(await figure(page).evaluate(shape), await figure(fresh).evaluate(shape), code);

    const slider = page.getByRole("slider");
    await slider.fill("0");
    await page.getByRole("button", { name: "Next step" }).click();
    assert.equal(await slider.inputValue(), "1");
    await page.mouse.move(0, 0);
  }
});

test("the opcodes after a statement that comes or goes keep their rows", async (t) => {
  const [short, long] = ["$a = 1;\n\necho $a;", "$a = 1;\n$a = strlen($a);\necho $a;"];
  const page = await playing(
    t,
    `#${new URLSearchParams({ v: 1, php: "8.5", show: "opcodes", code: short })}`,
  );
  const row = await page.locator(".zv-stage tr", { hasText: "ECHO" }).elementHandle();
  for (const [source, opcodes] of [
    [long, ["ASSIGN", "STRLEN", "ASSIGN", "ECHO", "RETURN"]],
    [short, ["ASSIGN", "ECHO", "RETURN"]],
  ]) {
    await type(page, source);
    assert.deepEqual(await page.locator(".zv-stage .zv-opcode").allInnerTexts(), opcodes);
    assert.equal(await row.getAttribute("data-op"), `0:${opcodes.indexOf("ECHO")}`);
    assert.ok(await row.isVisible());
  }
});

test("a diagram that the reader has scrolled stays there through typing", async (t) => {
  const code = "$a = array(array(array(array(str_repeat('a', 20)))));";
  const link = `#${new URLSearchParams({ v: 1, php: "5.6", code })}`;
  const page = await playing(t, link, { viewport: { width: 360, height: 700 } });
  const diagram = page.locator(".zv-stage .zv-diagram");
  await diagram.evaluate((element) => (element.scrollLeft = 50));
  await type(page, code.replace("'a'", "'b'"));
  assert.match(await diagram.textContent(), /bbb/);
  assert.equal(await diagram.evaluate((element) => element.scrollLeft), 50);
});
