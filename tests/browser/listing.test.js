// The editor's text box, in its job as the figure's listing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, playing, type } from "./editing.js";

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
