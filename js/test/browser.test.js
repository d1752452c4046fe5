// The example page, a worker and a bundle, in headless Chromium.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { makeFolder, root } from "./support.js";

const { folder, run } = makeFolder();
const write = (name, text) => writeFileSync(join(folder, name), text);
const types = { ".html": "text/html", ".js": "text/javascript" };

const server = createServer(async (request, response) => {
  const path = join(folder, new URL(request.url, "http://localhost").pathname);
  const content = await readFile(path).catch(() => undefined);
  response.writeHead(content ? 200 : 404, { "content-type": types[extname(path)] ?? "text/plain" });
  response.end(content);
});
let browser;

before(async () => {
  cpSync(join(root, "examples/web"), folder, { recursive: true });
  for (const part of ["package.json", "dist", "wasm"]) {
    cpSync(join(root, "js", part), join(folder, "node_modules/matdialect", part), {
      recursive: true,
    });
  }
  const signature = "reaction(double(:,:), double(:,:), double, double)";
  run(
    "matc",
    "build",
    "--lib",
    "--target=wasm",
    "--export",
    signature,
    "reaction.m",
    "-o",
    "reaction",
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  browser = await chromium.launch({
    executablePath: run("sh", "-c", "command -v chromium").trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  server.close();
});

async function open(path) {
  const page = await browser.newPage({ viewport: { width: 640, height: 760 } });
  page.setDefaultTimeout(120000);
  page.on("pageerror", (error) => console.error(error));
  await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
  return page;
}

/** The share of the canvas that is bright, some steps from now. */
async function measureCover(page, steps) {
  const count = () => parseInt(document.querySelector("#progress").textContent) || 0;
  await page.waitForFunction(`(${count})() >= ${(await page.evaluate(count)) + steps}`);
  return page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((level, k) => k % 4 === 1 && level > 128).length / (data.length / 4);
  });
}

test("the example draws a pattern, which the slider changes", async () => {
  const page = await open("index.html");
  const cover = await measureCover(page, 2400);
  mkdirSync(join(root, "build/js"), { recursive: true });
  await page.screenshot({ path: join(root, "build/js/example.png") });
  assert.ok(cover > 0.2 && cover < 0.8, `${cover} of the canvas is covered`);
  await page.locator("input").fill("0.02");
  assert.ok((await measureCover(page, 1200)) < cover / 2);
  await page.close();
});

const program = `
  import { reaction } from "./reaction.js";
  import { det } from "./node_modules/matdialect/dist/index.js";
  import { evaluate } from "./node_modules/matdialect/dist/evaluate.js";
  const answer = [reaction(0, 0, 0.5, 1), det([[2, 0], [0, 3]]).item(), evaluate("fprintf('%d', 7)")].join();`;

async function assertAnswer(path) {
  const page = await open(path);
  await page.waitForFunction("document.title");
  assert.equal(await page.title(), "0.5,6,7");
  await page.close();
}

test("the modules load in a worker", async () => {
  write("worker.js", `${program} postMessage(answer);`);
  write(
    "worker.html",
    `<script>new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (document.title = data);</script>`,
  );
  await assertAnswer("worker.html");
});

test("the modules go through a bundler", async () => {
  write("index.html", `<script type="module">${program} document.title = answer;</script>`);
  run(join(root, "js/node_modules/.bin/vite"), "build", "--base=./", "--logLevel=warn");
  await assertAnswer("dist/index.html");
});
