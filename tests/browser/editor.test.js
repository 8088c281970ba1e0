// The Edit button and the playground, with the engine running as WebAssembly.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { draw, inBook, open, seriousFindings, servedUnder } from "./harness.js";

const CHAPTER = "manual/writing-a-chapter.html";
const PLAYGROUND = "practice/playground.html";

const drawn = (page) => page.locator(".zv-stage[aria-busy=false]").waitFor({ timeout: 60_000 });
const code = (page) => page.locator(".zv-text").evaluate((box) => window.ace.edit(box).getValue());
const output = (page) => page.locator(".zv-stage .zv-output:visible").allInnerTexts();

async function type(page, text) {
  await page.getByLabel("PHP code").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await drawn(page);
}

async function editing(t, address = inBook(CHAPTER), options = {}) {
  const page = await open(t, address, options);
  await page.getByRole("button", { name: "Edit" }).first().click();
  await drawn(page);
  return page;
}

async function playing(t, fragment = "", options = {}) {
  const page = await open(t, inBook(PLAYGROUND) + fragment, options);
  await drawn(page);
  return page;
}

test("nothing of the editor loads until Edit is pressed", async (t) => {
  const page = await open(t, inBook(CHAPTER));
  assert.equal(await page.locator("[src*=zval-editor], [href*=zval-editor]").count(), 0);
});

test("the five engines and the renderer weigh at most 785 KB gzipped", (t) => {
  const weight = gzipSync(readFileSync(new URL(inBook("zval-editor/engine.js")))).length;
  t.diagnostic(`${weight} bytes`);
  assert.ok(weight <= 785_000);
});

test("typing redraws the figure, with a stepper and without the tick", async (t) => {
  const page = await editing(t);
  assert.equal(await page.locator(".zv-stage .zv-verified").count(), 0);
  await type(page, "$zebra = str_repeat('z', 3);\necho $zebra;");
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

test("the text box is the figure's listing: it is lit, points at opcodes and steps to a line", async (t) => {
  // Blank lines, an annotation and an emoji each set PHP's offsets apart from the text box's.
  const source = "\n\n<?php $a = '😀';\n/* @expect copies == 0 */ $b = $a . $second = 2;\necho $b;";
  const link = `#${new URLSearchParams({ v: 1, php: "8.5", show: "heap,opcodes", code: source })}`;
  const page = await playing(t, link, { viewport: { width: 1800, height: 1000 } });
  const word = (text) => page.locator(".ace_line span", { hasText: text }).first();
  const stretches = async (selector, first, last) => {
    const [lit, from, to] = await Promise.all(
      [page.locator(selector), word(first), word(last)].map((each) => each.boundingBox()),
    );
    const slips = [lit.x - from.x, lit.x + lit.width - to.x - to.width];
    assert.ok(
      slips.every((slip) => Math.abs(slip) < 2),
      `${selector} is off by ${slips}`,
    );
  };
  assert.equal(await page.locator(".zv-code:visible").count(), 0);

  await page.locator(".zv-stage tr", { hasText: "$second" }).hover();
  await stretches(".zv-pointed-code", "$second", "2");
  // Ace's words let the pointer through to the layer under them.
  await word("$second").hover({ force: true });
  assert.match(await page.locator("tr.zv-pointed").innerText(), /ASSIGN.*\$second/s);

  await page.locator(".ace_gutter-cell", { hasText: "5" }).click();
  assert.match(await page.locator("tr.zv-pointed").first().innerText(), /ECHO/);
  await page.locator(".ace_gutter-cell.zv-current-line", { hasText: "5" }).waitFor();

  await page.getByRole("button", { name: "by opcode" }).click();
  await drawn(page);
  await page.getByRole("slider").fill("1");
  await page.locator(".ace_gutter-cell.zv-current-line", { hasText: "4" }).waitFor();
  await stretches(".zv-current-code", "$second", "2");

  await type(page, "$a = ;");
  await page.locator(".ace_gutter-cell.zv-error-line").waitFor();
  assert.equal(await page.locator(".zv-current-code, .zv-pointed-code, .zv-current-line").count(), 0);
});

test("the text box scrolls to the step that the reader takes", async (t) => {
  const page = await playing(t, `#${new URLSearchParams({ v: 1, code: "$n = 1;\n".repeat(60) })}`);
  await page.getByRole("slider").fill("54");
  assert.equal(await page.locator(".ace_gutter-cell.zv-current-line").innerText(), "55");
});

test("any version can be chosen, and Reset and Close restore the example", async (t) => {
  const page = await editing(t);
  const original = await code(page);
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
  await page.getByRole("button", { name: "Close" }).click();
  assert.equal(await page.locator(".zval-editor, .zval-example:not(:visible)").count(), 0);
  assert.equal(await page.locator(":focus").innerText(), "Edit");
});

test("an error appears at its line while the last good figure stays, dimmed", async (t) => {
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
    assert.match(await page.locator(".zv-problem").first().innerText(), /limit reached/);
  }
  await page.keyboard.insertText("while (1) {}");
  await type(page, "echo 'alive';");
  assert.match((await output(page))[0], /alive/);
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

test("it works from a static host, under a sub-path", async (t) => {
  const page = await editing(t, `${await servedUnder(t, "/some/where/")}${CHAPTER}`);
  await type(page, "echo 6 * 7;");
  await page.getByRole("link", { name: "Open in the playground" }).click();
  await page.waitForURL(/some\/where\/practice\/playground/);
  await drawn(page);
  assert.match((await output(page))[0], /42/);
});
