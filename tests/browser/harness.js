// Opens the built book and pages of `zval draw` in the Chromium on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";

import { launchChromium } from "./browsers.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BOOK = path.join(ROOT, "target/book");

let browser;
let scratch;
/** They outlive the pages, which would report a font that was still to come as an error. */
const servers = [];

before(async () => {
  scratch = mkdtempSync(path.join(tmpdir(), "zval-pages-"));
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  servers.forEach((server) => server.close().closeAllConnections());
  rmSync(scratch, { recursive: true });
});

/** The address of a page of the book, which `cargo book` must have built. */
export function inBook(page) {
  return pathToFileURL(path.join(BOOK, page)).href;
}

/** The address of a plain file server that has the book under this path. */
export async function servedUnder(prefix) {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = path.join(BOOK, pathname.slice(prefix.length));
    if (!pathname.startsWith(prefix) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[path.extname(file)] ?? "" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  servers.push(server);
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}

/** The book's pages that have figures, each with its markup. */
export function chapters() {
  const pages = readdirSync(BOOK, { recursive: true }).filter((page) => page.endsWith(".html"));
  const found = pages
    .filter((page) => !["index.html", "print.html"].includes(page))
    .sort()
    .map((page) => ({ page, html: readFileSync(path.join(BOOK, page), "utf8") }))
    .filter(({ html }) => html.includes('<figure class="zval-example"'));
  assert.notEqual(found.length, 0, "the built book has no figure");
  return found;
}

/** The address of the page that `zval draw` makes of some code. */
export function draw(code, ...options) {
  const command = ["run", "--quiet", "--bin", "zval", "--", "draw", ...options, "-"];
  const page = path.join(mkdtempSync(path.join(scratch, "page-")), "figure.html");
  writeFileSync(page, execFileSync("cargo", command, { cwd: ROOT, input: `<?php ${code}`, stdio: "pipe" }));
  return pathToFileURL(page).href;
}

/** Opens a page for one test, which fails if the page logs an error or asks the network for anything. */
export async function open(test, address, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => {
    faults.push(`asked for ${route.request().url()}`);
    return route.abort();
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  // print.html holds the whole book, and takes long on a busy machine.
  await page.goto(address, { timeout: 180_000 });
  return page;
}

/** What axe finds seriously wrong with the figures of a page. */
export async function seriousFindings(page, options = {}) {
  await page.evaluate(axe.source);
  // Preloading would fetch the stylesheets again, which a page on file:// may not do.
  const { violations } = await page.evaluate(
    (chosen) => window.axe.run(".zval-example, .zval-editor", { ...chosen, preload: false }),
    options,
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}
