// The three things that readers do, in a second browser. Puppeteer drives a stock Firefox, and Playwright does not.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { onPath } from "./browsers.js";
import { CHAPTER } from "./editing.js";
import { servedUnder } from "./harness.js";

test("Firefox steps a figure, edits it, and follows its link to the playground", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const text = (selector) => page.$eval(selector, (element) => element.textContent);
  const code = () => page.$eval(".zv-text", (box) => window.ace.edit(box).getValue());
  const drawn = (within = "") =>
    page.waitForSelector(`${within} .zv-stage[aria-busy=false]`, { timeout: 60_000 });
  await page.goto(`${await servedUnder("/book/")}${CHAPTER}`);

  const opening = await text(".zv-sentence.zv-on");
  await page.click("[aria-label='Previous step']");
  await page.keyboard.press("ArrowLeft");
  assert.match(await text(".zv-position"), /^step 1 of/);
  assert.notEqual(await text(".zv-sentence.zv-on"), opening);

  await page.click(".zv-edit");
  await drawn();
  await page.keyboard.type("echo 6 * 7; ");
  await drawn();
  assert.match(await text(".zv-stage .zv-output"), /42abab/);

  const typed = await code();
  await Promise.all([page.waitForNavigation(), page.click(".zv-actions a")]);
  await drawn(".zval-playground");
  assert.equal(await code(), typed);
  assert.match(await text(".zv-stage .zv-output"), /42abab/);
  assert.deepEqual(faults, []);
});
