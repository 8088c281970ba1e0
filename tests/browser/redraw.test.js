// What a keystroke redraws, and what it leaves in place.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, playing, type } from "./editing.js";
import { draw, open } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 500 } };

async function stepByOpcode(page) {
  await page.getByRole("button", { name: "by opcode" }).click();
  await drawn(page);
}

test("steps by opcode are added to the figure that the reader has open", async (t) => {
  const code = "$a = str_repeat('a', 2);\n$b = $a;\n$c = $b . '!';";
  const page = await playing(t, `#${new URLSearchParams({ v: 1, php: "5.6,8.5", code })}`);
  assert.equal(await page.locator(".zv-stage [data-reel=opcode], .zv-stage [data-by=opcode]").count(), 0);
  await page.getByRole("slider").fill("1");
  await page.getByRole("button", { name: "Expand" }).click();
  await stepByOpcode(page);
  assert.equal(await page.locator(".zv-stage .zv-expanded [data-by=opcode]:visible").count(), 2);
  assert.match(await page.getByRole("slider").getAttribute("aria-valuetext"), /line 2$/);
  assert.equal(await page.locator(":focus").innerText(), "by opcode");
});

test("a script that runs no opcode of its own keeps its steps by line", async (t) => {
  const page = await playing(t, "#v=1&php=8.5&code=1%3B");
  await stepByOpcode(page);
  assert.equal(await page.locator(".zv-stage [data-by=line]:visible").count(), 1);
  assert.equal(await page.getByRole("button", { name: "by opcode" }).count(), 0);
});

test("a phone that is turned upright has the narrow diagram at once", async (t) => {
  const code = "$a = [[str_repeat('a', 20)]];\n$b = $a[0][0];";
  const sideways = { width: 740, height: 360 };
  const link = `#${new URLSearchParams({ v: 1, php: "8.5", code })}`;
  const page = await playing(t, link, { viewport: sideways, screen: sideways });
  await page.setViewportSize(PHONE.viewport);
  assert.equal(await page.locator(".zv-stage .zv-heap:visible").getAttribute("data-form"), "narrow");
});

test("the reader's tab lasts through typing", async (t) => {
  const page = await playing(t, "#v=1&php=5.6,8.5&code=%24a+%3D+1%3B");
  await page.getByRole("tab", { name: "PHP 8.5" }).click();
  await type(page, "$first = 1;\n$second = 2;");
  assert.equal(await page.getByRole("tab", { selected: true }).innerText(), "PHP 8.5");
  assert.match(await page.locator(".zv-stage .zv-heap:visible").getAttribute("aria-label"), /\$second/);
});

test("the browser's figure is the one that the build draws", async (t) => {
  const source = "$a = array('k' => 1.5, str_repeat('é', 2));\n$b = $a;\n$c = &$b[0];\nvar_dump($b);\n";
  const [php, show] = ["4.3,5.1,5.6,7.4,8.5", "heap,output,opcodes,costs"];
  const built = await open(t, draw(source, "--php", php, "--show", show), { javaScriptEnabled: false });
  // A reader on a phone who steps by opcode is given all of it.
  const link = `#${new URLSearchParams({ v: 1, php, show, code: `<?php ${source}` })}`;
  const page = await playing(t, link, PHONE);
  await stepByOpcode(page);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      this.addEventListener("message", ({ data }) => {
        window.drawnMarkup = Object.assign(document.createElement("div"), { innerHTML: data.html }).innerHTML;
      });
      post.call(this, request);
    };
  });
  await type(page, `<?php ${source}`);
  const markup = await (await page.waitForFunction(() => window.drawnMarkup)).jsonValue();
  // Only a book has a reference for opcodes to link to.
  const unlinked = markup.replaceAll(/<a (class="zv-opcode") href="[^"]*">(\w+)<\/a>/g, "<span $1>$2</span>");
  assert.equal(unlinked, await built.locator(".zval-example").evaluate((figure) => figure.outerHTML));
});

test("a diagram that the reader has scrolled stays there through typing", async (t) => {
  const code = "$a = array(array(array(array(str_repeat('a', 20)))));";
  const link = `#${new URLSearchParams({ v: 1, php: "5.6", code })}`;
  const page = await playing(t, link, PHONE);
  const diagram = page.locator(".zv-stage .zv-diagram:visible");
  await diagram.evaluate((element) => (element.scrollTop = 50));
  await type(page, code.replace("'a'", "'b'"));
  assert.match(await diagram.textContent(), /bbb/);
  assert.equal(await diagram.evaluate((element) => element.scrollTop), 50);
});
